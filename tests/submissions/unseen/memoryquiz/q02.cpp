#include <iostream>
#include <iomanip>
#include <string>
#include "randomgrid.h"
using namespace std;

int cards[256][256];
bool taken[8][8];

void card(bool up, int v, string back) {
    if (up) cout << "[" << setw(2) << v << "]";
    else cout << "[" << back << "]";
}

void table(int n) {
    cout << "\n   ";
    for (int c = 1; c <= n; c++) cout << " (" << c << ")";
    cout << endl;
    for (int r = 0; r < n; r++) {
        cout << "(" << char('a' + r) << ")";
        for (int c = 0; c < n; c++) card(taken[r][c], cards[r][c], "??");
        cout << endl;
    }
}

int main() {
    int n, tries = 0, pairs = 0;
    cout << "Let's test your memory!\nHow many cards per side? ";
    cin >> n;
    getRandomGrid(cards, n);
    table(n);
    while (pairs < n * n / 2) {
        string s;
        cout << "Which two cards? (try " << ++tries << ") ";
        cin >> s;
        if (s == "zzzz") { cout << "Quitters never win.\n"; return 0; }
        int r1 = s[0] - 'a', c1 = s[1] - '1', r2 = s[2] - 'a', c2 = s[3] - '1';
        cout << "Peeking...\n";
        for (int r = 0; r < n; r++) {
            cout << "   ";
            for (int c = 0; c < n; c++)
                card((r == r1 && c == c1) || (r == r2 && c == c2), cards[r][c], "  ");
            cout << endl;
        }
        if (cards[r1][c1] == cards[r2][c2]) { taken[r1][c1] = taken[r2][c2] = true; pairs++; }
        table(n);
    }
    cout << "That's all of them, you win! Tries needed: " << tries << endl;
}
