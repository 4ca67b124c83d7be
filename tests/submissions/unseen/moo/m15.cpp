#include <iostream>
#include <cstdlib>
#include <ctime>
#include <random>
#include <algorithm>
#include <numeric>
#include <limits>
using namespace std;

const int SECRET_SIZE = 10;
const int GUESS_SIZE = 4;

static void initialize_secret(int (&secret)[SECRET_SIZE]) {
	// made once, the first time we get here
	static mt19937 engine(time(0));
	iota(secret, secret + SECRET_SIZE, 0);
	shuffle(secret, secret + SECRET_SIZE, engine);
}

static void read_guess(int (&guess)[GUESS_SIZE]) {
	cout << "Your Guess?" << endl;
	for (int &digit : guess)
		cin >> digit;
	cin.ignore(numeric_limits<streamsize>::max(), '\n');
}

static bool no_match(const int (&secret)[SECRET_SIZE], const int (&guess)[GUESS_SIZE]) {
	int bulls = 0, cows = 0;
	bool guessed[10] = {false};
	for (int i = 0; i < GUESS_SIZE; i++)
		guessed[guess[i]] = true;
	for (int i = 0; i < GUESS_SIZE; i++) {
		if (guess[i] == secret[i]) bulls++;
		else if (guessed[secret[i]]) cows++;
	}
	cout << "bulls = " << bulls << " cows = " << cows << endl;
	if (guess[0] == 0 && guess[1] == 0 && guess[2] == 0 && guess[3] == 0)
		cout << "Secret number revealed: " << secret[0] << " " << secret[1] << " " << secret[2] << " " << secret[3] << endl;
	return bulls != GUESS_SIZE;
}

int main(void) {
	int secret[SECRET_SIZE];
	int guess[GUESS_SIZE];
	srand(time(0));
	initialize_secret(secret);

	cout << "Welcome to the game of moo." << endl;
	cout << "I will pick a secret four digit number, which you try to guess" << endl;
	cout << "Any single digit will only be used once in the secret number." << endl;
	cout << "When inputting your guess, separate the digits by a space (ie: 4 5 6 7)" << endl;
	cout << "I'll tell you how many cows (right digit, but wrong place)" << endl;
	cout << "and bulls (right digit in the right place) you get." << endl;
	cout << "When you get four bulls, you win!" << endl;

	int tries = 0;
	do {
		read_guess(guess);
		tries++;
	} while (no_match(secret, guess));

	cout << "The secret number was: " << secret[0] << " " << secret[1] << " " << secret[2] << " " << secret[3] << endl;
	cout << "You did it in " << tries << " guesses" << endl;
	system("PAUSE");
	return EXIT_SUCCESS;
}
