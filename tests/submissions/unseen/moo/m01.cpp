#include <iostream>
#include <cstdlib>
#include <ctime>
using namespace std;

const int SECRET_SIZE = 10;
const int GUESS_SIZE = 4;

int roundNo = 0;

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
    cout << "[" << ++roundNo << "] >> ";
    for (int i = 0; i < GUESS_SIZE; i++) {
        char c;
        cin >> c;
        guess[i] = c - '0';
    }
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
    cout << bulls << "A" << cows << "B" << endl;
    if (guess[0] == 0 && guess[1] == 0 && guess[2] == 0 && guess[3] == 0)
        cout << "answer=" << secret[0] << secret[1] << secret[2] << secret[3] << endl;
    return bulls != GUESS_SIZE;
}

int main(void) {
    int secret[SECRET_SIZE];
    int guess[GUESS_SIZE];
    srand(time(0));
    initialize_secret(secret);

    cout << "===== 1A2B (Moo) =====" << endl;
    cout << "A = number and position both right, B = number right only" << endl;
    cout << "Example: answer 5 2 3 4, input 5 3 4 6, result 1A2B" << endl;

    int tries = 0;
    do {
        read_guess(guess);
        tries++;
    } while (no_match(secret, guess));

    cout << "Cleared! answer=" << secret[0] << secret[1] << secret[2] << secret[3] << " rounds=" << tries << endl;
    return 0;
}
