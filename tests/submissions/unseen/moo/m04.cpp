#include <iostream>
#include <cstdlib>
#include <ctime>
#include <string>
using namespace std;

const int SECRET_SIZE = 10;
const int GUESS_SIZE = 4;

void initialize_secret(int secret[]) {
    for (int i = 0; i < SECRET_SIZE; i++)
        secret[i] = i;
    for (int i = SECRET_SIZE - 1; i > 0; i--) {
        int j = rand() % (i + 1);
        int temp = secret[i];
        secret[i] = secret[j];
        secret[j] = temp;
    }
}

void read_guess(int guess[]) {
    cout << "pegs? ";
    cin >> guess[0] >> guess[1] >> guess[2] >> guess[3];
}

bool no_match(int secret[], int guess[]) {
    int bulls = 0, cows = 0;
    for (int i = 0; i < GUESS_SIZE; i++) {
        for (int j = 0; j < GUESS_SIZE; j++) {
            if (guess[i] == secret[j]) {
                if (i == j) bulls++;
                else cows++;
            }
        }
    }
    cout << "   [" << string(bulls, 'B') << string(cows, 'C')
         << string(GUESS_SIZE - bulls - cows, '.') << "]" << endl;
    if (guess[0] == 0 && guess[1] == 0 && guess[2] == 0 && guess[3] == 0)
        cout << "   peek: <" << secret[0] << "> <" << secret[1] << "> <" << secret[2] << "> <" << secret[3] << ">" << endl;
    return bulls != GUESS_SIZE;
}

int main(void) {
    int secret[SECRET_SIZE];
    int guess[GUESS_SIZE];
    srand(time(0));
    initialize_secret(secret);

    cout << "MOO - peg edition" << endl;
    cout << "You get a B for every bull and a C for every cow. Dots are misses." << endl;
    cout << "Type four digits with spaces." << endl;

    int tries = 0;
    do {
        read_guess(guess);
        tries++;
    } while (no_match(secret, guess));

    cout << "Winner after " << tries << " turn(s)!" << endl;
    cout << "Solution: <" << secret[0] << "> <" << secret[1] << "> <" << secret[2] << "> <" << secret[3] << ">" << endl;
    return 0;
}
