#include <fstream>
#include <iostream>
#include <random>
#include <string>
#include <vector>
using namespace std;

int main()
{
    ifstream file("words.txt");
    vector<string> words;
    for (string word; file >> word;)
        words.push_back(word);
    random_device device;
    string word = words[device() % (words.size() - 1)], tried;
    int lives = 6;
    while (lives > 0 && word.find_first_not_of(tried) != string::npos) {
        for (char letter : word)
            cout << (tried.find(letter) != string::npos ? letter : '_') << ' ';
        cout << "\nLives: " << lives << ". Letter? ";
        char letter;
        cin >> letter;
        if (tried.find(letter) != string::npos)
            cout << "You tried that already.\n";
        else if (word.find(letter) == string::npos)
            lives--;
        tried += letter;
    }
    cout << (lives > 0 ? "You win!" : "You lose.") << " The word was " << word << endl;
}
