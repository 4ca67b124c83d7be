#include <iostream>
#include <cstdlib>
#include <ctime>
#include <vector>
#include <algorithm>
#include <numeric>
#include <sstream>
#include <string>
using namespace std;

const int SECRET_SIZE = 10;
const int GUESS_SIZE = 4;

void initialize_secret(vector<int> &secret)
{
    secret.clear();
    for (int d = 0; d < SECRET_SIZE; d++)
        secret.push_back(d);
    for (int i = 0; i < SECRET_SIZE; i++)
        iter_swap(secret.begin() + i, secret.begin() + rand() % SECRET_SIZE);
}

void read_guess(vector<int> &guess)
{
    cout << "Your Guess? ";
    string line;
    getline(cin >> ws, line);
    istringstream in(line);
    guess.clear();
    for (int d; in >> d;)
        guess.push_back(d);
}

void show(const string &label, const vector<int> &secret)
{
    cout << label;
    for (int i = 0; i < GUESS_SIZE; i++)
        cout << ' ' << secret.at(i);
    cout << '\n';
}

auto no_match(const vector<int> &secret, vector<int> guess) -> bool
{
    int bulls = 0, shared = 0;
    for (int i = 0; i < GUESS_SIZE; i++)
    {
        bulls += secret.at(i) == guess.at(i);
        shared += find(guess.begin(), guess.end(), secret.at(i)) != guess.end();
    }
    cout << "bulls = " << bulls << " cows = " << shared - bulls << '\n';
    if (accumulate(guess.begin(), guess.end(), 0) == 0)
        show("Secret number revealed:", secret);
    return bulls < GUESS_SIZE;
}

int main(int argc, char *argv[])
{
    vector<int> secret, guess;
    srand(static_cast<unsigned>(time(nullptr)));
    initialize_secret(secret);
    cout << R"(Welcome to the game of moo.
I will pick a secret four digit number, which you try to guess
Any single digit will only be used once in the secret number.
When inputting your guess, separate the digits by a space (ie: 4 5 6 7)
I'll tell you how many cows (right digit, but wrong place)
and bulls (right digit in the right place) you get.
When you get four bulls, you win!
)";
    int n = 1;
    for (read_guess(guess); no_match(secret, guess); read_guess(guess))
        n++;
    show("The secret number was:", secret);
    cout << "You did it in " << n << " guesses\n";
}
