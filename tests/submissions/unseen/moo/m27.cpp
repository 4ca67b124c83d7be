#include <iostream>
#include <cstdlib>
#include <ctime>
using namespace std;

const int SECRET_SIZE = 10;
const int GUESS_SIZE = 4;

int tries = 0;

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
    cout << "Go on then: ";
    cin >> guess[0] >> guess[1] >> guess[2] >> guess[3];
}

bool no_match(int secret[], int guess[]) {
    int bulls = 0, cows = 0;
    bool guessed[10] = {false};
    for (int i = 0; i < GUESS_SIZE; i++)
        guessed[guess[i]] = true;
    for (int i = 0; i < GUESS_SIZE; i++) {
        if (guess[i] == secret[i]) bulls++;
        else if (guessed[secret[i]]) cows++;
    }
    if (bulls + cows == 0) {
        cout << "Ouch, 0 bulls and 0 cows." << endl;
    } else {
        cout << "Nice, " << bulls << " bulls and " << cows << " cows." << endl;
        tries++;
    }
    if (guess[0] == 0 && guess[1] == 0 && guess[2] == 0 && guess[3] == 0)
        cout << "Naughty! It is " << secret[0] << " " << secret[1] << " " << secret[2] << " " << secret[3] << endl;
    return bulls != GUESS_SIZE;
}

int main(void) {
    int secret[SECRET_SIZE];
    int guess[GUESS_SIZE];
    srand(time(0));
    initialize_secret(secret);

    cout << "Moo time! Four digits, spaces please." << endl;

    read_guess(guess);
    while (no_match(secret, guess))
        read_guess(guess);

    cout << "Spot on, it was " << secret[0] << " " << secret[1] << " " << secret[2] << " " << secret[3] << endl;
    cout << "Guesses needed: " << tries << endl;
    return 0;
}
