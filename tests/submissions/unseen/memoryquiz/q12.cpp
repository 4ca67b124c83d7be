#include <algorithm>
#include <chrono>
#include <iomanip>
#include <iostream>
#include <random>
#include <string>
#include <vector>
using namespace std;
typedef vector<vector<int>> Grid;

bool checkRandomGrid(const Grid &grid, int size) {
    vector<int> all;
    for (int r = 0; r < size; r++)
        for (int c = 0; c < size; c++) all.push_back(grid[r][c]);
    sort(all.begin(), all.end());
    for (int k = 0; k < size * size; k++)
        if (all[k] != k / 2 + 1) return false;
    return true;
}

template <class F> void rows(const Grid &g, bool labels, F up) {
    int n = g.size();
    if (labels) {
        for (int c = 1; c <= n; c++) cout << setw(3) << c;
        cout << '\n';
    }
    for (int r = 0; r < n; r++) {
        cout << (labels ? char('a' + r) : ' ');
        for (int c = 0; c < n; c++)
            cout << setw(3) << (up(r, c) ? to_string(g[r][c]) : labels ? "**" : "--");
        cout << '\n';
    }
}

int main() {
    string line;
    cout << "Welcome to Memory Quiz." << endl;
    cerr << "Enter desired grid size (4,6,or 8): ";
    getline(cin, line);
    int n = stoi(line), turn = 0;
    Grid g(n, vector<int>(n)), up = g;
    mt19937 rng(chrono::system_clock::now().time_since_epoch().count());
    for (int k = 0; k < n * n; k++) {
        int j = rng() % (k + 1);
        g[k / n][k % n] = g[j / n][j % n];
        g[j / n][j % n] = k / 2 + 1;
    }
    auto found = [&](int r, int c) { return up[r][c] != 0; };
    rows(g, true, found);
    try {
        while (up != g) {
            cerr << "Turn: " << ++turn << "  Move? ";
            getline(cin, line);
            if (line == "zzzz") throw turn;
            int a = line.at(0) - 'a', b = line.at(1) - '1', x = line.at(2) - 'a', y = line.at(3) - '1';
            rows(g, false, [&](int r, int c) { return (r == a && c == b) || (r == x && c == y); });
            cout << '\n';
            if (g[a][b] == g[x][y]) up[a][b] = up[x][y] = g[a][b];
            rows(g, true, found);
        }
        cout << "You won in " << turn << " turns." << endl;
    } catch (int t) {
        cout << "You won't see the rest. Forfeited at turn " << t << "." << endl;
        return 2;
    }
}
