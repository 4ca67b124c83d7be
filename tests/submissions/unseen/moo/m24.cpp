#include <iostream>
#include <cstdlib>
#include <ctime>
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
    cout << "Search the barn: ";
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
    cout << " * bulls found: " << bulls << endl << " * cows found: " << cows << endl;
    if (guess[0] == guess[1] && guess[1] == guess[2] && guess[2] == guess[3])
        cout << "Joe whispers: " << secret[0] << " " << secret[1] << " " << secret[2] << " " << secret[3] << endl;
    return bulls != GUESS_SIZE;
}

int main(void) {
    int secret[SECRET_SIZE];
    int guess[GUESS_SIZE];
    srand(time(0));
    initialize_secret(secret);

    cout << "Farmer Joe has hidden four digits in the barn." << endl;
    cout << "Separate yours with spaces." << endl;

    int tries = 0;
    do {
        read_guess(guess);
        tries++;
    } while (no_match(secret, guess));

    cout << "You found " << secret[0] << " " << secret[1] << " " << secret[2] << " " << secret[3] << " after " << tries << " searches." << endl;
    return 0;
}
