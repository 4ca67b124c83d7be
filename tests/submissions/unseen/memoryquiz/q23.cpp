// Lab 11: Memory Quiz
#include <cstdlib>
#include <ctime>
#include <iomanip>
#include <iostream>
#include <string>
#include "randomgrid.h"
using namespace std;

int cards[256][256];
bool up[64];
int n;

int at(int k) { return cards[k / n][k % n]; }

void board() {
  for (int c = 1; c <= n; c++) cout << setw(3) << c;
  for (int k = 0; k < n * n; k++) {
    if (k % n == 0) cout << endl << char('a' + k / n);
    if (up[k]) cout << setw(3) << at(k);
    else cout << " **";
  }
  cout << endl;
}

void peek(int p, int q) {
  for (int k = 0; k < n * n; k++) {
    if (k % n == 0) cout << " ";
    if (k == p || k == q) cout << setw(3) << at(p);
    else cout << " --";
    if (k % n == n - 1) cout << endl;
  }
  cout << endl;
}

bool finished() {
  for (int k = 0; k < n * n; k++)
    if (!up[k]) return false;
  return true;
}

int main() {
  cout << "Welcome to Memory Quiz." << endl;
  cout << "Enter desired grid size (4,6,or 8): ";
  cin >> n;
  getRandomGrid(cards, n);
  board();
  int turns = 0;
  while (!finished()) {
    string s;
    cout << "Turn: " << ++turns << "  Move? ";
    cin >> s;
    if (s == "zzzz") {
      cout << "Game ended." << endl;
      return 0;
    }
    int p = (s[0] - 'a') * n + (s[1] - '1');
    int q = (s[2] - 'a') * n + (s[3] - '1');
    peek(p, q);
    if (at(p) == at(q)) up[p] = up[q] = true;
    board();
  }
  cout << "You won in " << turns << " turns." << endl;
  return 0;
}
