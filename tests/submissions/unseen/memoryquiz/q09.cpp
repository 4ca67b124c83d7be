#include <algorithm>
#include <iostream>
#include <random>
#include <string>
#include <vector>
using namespace std;

string ordinal(int t) {
    if (t / 10 % 10 != 1) {
        if (t % 10 == 1) return to_string(t) + "st";
        if (t % 10 == 2) return to_string(t) + "nd";
        if (t % 10 == 3) return to_string(t) + "rd";
    }
    return to_string(t) + "th";
}

void print(const vector<string> &cells, int n) {
    cout << "*";
    for (int c = 1; c <= n; c++) cout << ", " << c;
    for (int k = 0; k < n * n; k++) {
        if (k % n == 0) cout << "\n" << char('a' + k / n);
        cout << ", " << cells[k];
    }
    cout << "\n\n";
}

int main() {
    int n;
    cout << "Pairs!\nSide length (4, 6 or 8) = ";
    cin >> n;
    vector<string> deck, board(n * n, "x");
    for (int k = 0; k < n * n; k++) deck.push_back(to_string(k / 2 + 1));
    shuffle(deck.begin(), deck.end(), mt19937(random_device()()));
    print(board, n);
    int t = 0;
    while (board != deck) {
        string s;
        cout << "Your " << ordinal(++t) << " turn: ";
        cin >> s;
        if (s == "zzzz") { cout << "Stopped on your " << ordinal(t) << " turn.\n"; return 0; }
        int p = (s[0] - 'a') * n + s[1] - '1', q = (s[2] - 'a') * n + s[3] - '1';
        vector<string> peek(n * n, "o");
        peek[p] = deck[p];
        peek[q] = deck[q];
        print(peek, n);
        if (deck[p] == deck[q]) board[p] = board[q] = deck[p];
        print(board, n);
    }
    cout << "You won on your " << ordinal(t) << " turn!\n";
}
