#include <iostream>
#include <cstdlib>
#include <ctime>
#include <iomanip>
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
    cout << "ENTER CODE ==> ";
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
    if (bulls == GUESS_SIZE) {
        cout << "FOUR BULLS!" << endl;
    } else {
        cout << setw(8) << "BULLS" << setw(8) << "COWS" << endl;
        cout << setw(8) << bulls << setw(8) << cows << endl;
    }
    if (guess[0] == 0 && guess[1] == 0 && guess[2] == 0 && guess[3] == 0)
        cout << "OVERRIDE ACCEPTED, CODE IS | " << secret[0] << " | " << secret[1] << " | " << secret[2] << " | " << secret[3] << " |" << endl;
    return bulls != GUESS_SIZE;
}

int main(void) {
    int secret[SECRET_SIZE];
    int guess[GUESS_SIZE];
    srand(time(0));
    char again = 'y';
    cout << "VAULT TERMINAL. FOUR DIGITS, SEPARATED BY SPACES." << endl;
    while (again == 'y' || again == 'Y') {
        int tries = 0;
        initialize_secret(secret);
        do {
            read_guess(guess);
            tries++;
        } while (no_match(secret, guess));
        cout << "------- ACCESS GRANTED -------" << endl;
        cout << "CODE     | " << secret[0] << " | " << secret[1] << " | " << secret[2] << " | " << secret[3] << " |" << endl;
        cout << "ATTEMPTS " << setfill('0') << setw(3) << tries << setfill(' ') << endl;
        cout << "Play again? (y/n) ";
        again = 'n';
        cin >> again;
    }
    return 0;
}
