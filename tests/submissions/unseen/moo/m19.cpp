#include <iostream>
#include <cstdlib>
#include <ctime>
using namespace std;

const int SECRET_SIZE = 10;
const int GUESS_SIZE = 4;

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
    cout << "Input four integers: ";
    cin >> guess[0] >> guess[1] >> guess[2] >> guess[3];
}

bool no_match(int secret[], int guess[]) {
    int bulls = 0, cows = 0;
    for (int i = 0; i < GUESS_SIZE; i++) {
        for (int j = 0; j < GUESS_SIZE; j++) {
            if (guess[i] == secret[j]) {
                if (i == j) bulls =+ 1;
                else cows += 1;
            }
        }
    }
    cout << "The number of bulls is " << bulls << " and the number of cows is " << cows << "." << endl;
    if (guess[0] == 0 && guess[1] == 0 && guess[2] == 0 && guess[3] == 0)
        cout << "The hidden digits are " << secret[0] << " " << secret[1] << " " << secret[2] << " " << secret[3] << "." << endl;
    return guess[0] != secret[0] || guess[1] != secret[1] || guess[2] != secret[2] || guess[3] != secret[3];
}

int main(void) {
    int secret[SECRET_SIZE];
    int guess[GUESS_SIZE];
    srand(time(0));
    initialize_secret(secret);

    cout << "This program plays Moo with you." << endl;

    int tries = 0;
    do {
        read_guess(guess);
        tries++;
    } while (no_match(secret, guess));

    cout << "You have won. The hidden digits were " << secret[0] << " " << secret[1] << " " << secret[2] << " " << secret[3] << "." << endl;
    cout << "The number of guesses is " << tries << "." << endl;
    return 0;
}
