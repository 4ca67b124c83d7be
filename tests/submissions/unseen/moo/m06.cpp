#include <iostream>
#include <cstdlib>
#include <ctime>
#include <string>
#include <cctype>
using namespace std;

const int SECRET_SIZE = 10;
const int GUESS_SIZE = 4;

string herd(int n, string animal) {
    if (n == 1) return "a " + animal;
    return to_string(n) + " " + animal + "s";
}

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
    cout << "What do you think? ";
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
    string message;
    if (bulls == 0 && cows == 0) message = "The field is empty";
    else if (cows == 0) message = "Just " + herd(bulls, "bull");
    else if (bulls == 0) message = "Just " + herd(cows, "cow");
    else message = herd(bulls, "bull") + " plus " + herd(cows, "cow");
    message[0] = toupper(message[0]);
    cout << message << "." << endl;
    if (guess[0] == 0 && guess[1] == 0 && guess[2] == 0 && guess[3] == 0)
        cout << "Fine. Try " << secret[0] << ", " << secret[1] << ", " << secret[2] << ", " << secret[3] << "." << endl;
    return bulls != GUESS_SIZE;
}

int main(void) {
    int secret[SECRET_SIZE];
    int guess[GUESS_SIZE];
    srand(time(0));
    initialize_secret(secret);

    cout << "        (__)" << endl;
    cout << "        (oo)   Moo!" << endl;
    cout << " /-------\\/" << endl;
    cout << "Guess my digits (0-9, four of them, spaces in between)." << endl;

    int tries = 0;
    do {
        read_guess(guess);
        tries++;
    } while (no_match(secret, guess));

    cout << "It only took " << tries << " goes to find " << secret[0] << ", " << secret[1] << ", " << secret[2] << ", " << secret[3] << ". Well done!" << endl;
    return 0;
}
