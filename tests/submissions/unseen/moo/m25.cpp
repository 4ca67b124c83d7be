#include <iostream>
#include <cstdlib>
#include <ctime>
using namespace std;

const int SECRET_SIZE = 10;
const int GUESS_SIZE = 4;

const int MAX_TRIES = 12;

void initialize_secret(int secret[]) {
    for (int i = 0; i < SECRET_SIZE; i++)
        secret[i] = i;
    for (int n = 0; n < 50; n++) {
        int a = rand() % SECRET_SIZE;
        int b = rand() % SECRET_SIZE;
        int hold = secret[a];
        secret[a] = secret[b];
        secret[b] = hold;
    }
}

void read_guess(int guess[]) {
    cout << "Your move: ";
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
    cout << "Score: " << bulls << " bull / " << cows << " cow" << endl;
    if (guess[0] == 0 && guess[1] == 0 && guess[2] == 0 && guess[3] == 0)
        cout << "The machine is holding " << secret[0] << " " << secret[1] << " " << secret[2] << " " << secret[3] << endl;
    return bulls != GUESS_SIZE;
}

int main(void) {
    int secret[SECRET_SIZE];
    int guess[GUESS_SIZE];
    srand(time(0));
    initialize_secret(secret);

    cout << "Can you beat the Moo machine?" << endl;
    cout << "Give it four digits with spaces." << endl;

    int tries = 0;
    bool wrong = true;
    while (wrong && tries < MAX_TRIES) {
        read_guess(guess);
        tries++;
        wrong = no_match(secret, guess);
    }

    cout << (wrong ? "The machine wins." : "You beat the machine!") << endl;
    cout << "It was holding " << secret[0] << " " << secret[1] << " " << secret[2] << " " << secret[3] << endl;
    cout << "You made " << tries << " guesses." << endl;
    return 0;
}
