// Moo. Check your work with: make check
#include <cstdlib>
#include <ctime>
#include <iostream>

const int SECRET_SIZE = 10;
const int GUESS_SIZE = 4;

// Puts the digits 0 to 9 in secret, in a new random order.
void initialize_secret(int secret[])
{
    // TODO
}

// Reads four digits into guess.
void read_guess(int guess[])
{
    // TODO
}

// Prints the bulls and cows, and the secret too for 0 0 0 0.
// Returns true unless the guess is the secret.
bool no_match(int secret[], int guess[])
{
    // TODO
    return true;
}

int main()
{
    // TODO: seed, pick the secret, print the instructions, and play until the player wins.
    return 0;
}
