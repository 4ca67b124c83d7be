import java.util.*;

class q06 {
    static int n;
    static List<Integer> deck = new ArrayList<>();

    static void print(Set<Integer> up, String back) {
        for (int c = 1; c <= n; c++) System.out.print("\tCol " + c);
        System.out.println();
        for (int r = 0; r < n; r++) {
            System.out.print("Row " + (char) ('a' + r));
            for (int c = 0; c < n; c++)
                System.out.print("\t" + (up.contains(r * n + c) ? "" + deck.get(r * n + c) : back));
            System.out.println();
        }
        System.out.println();
    }

    public static void main(String[] args) {
        Scanner keyboard = new Scanner(System.in);
        System.out.println("Please enter the size of the grid you would like to play on.");
        n = keyboard.nextInt();
        for (int i = 0; i < n * n; i++) deck.add(i / 2 + 1);
        Collections.shuffle(deck);
        Set<Integer> found = new HashSet<>();
        int attempts = 0;
        print(found, "@");
        while (found.size() < n * n) {
            attempts++;
            System.out.println("Attempt " + attempts + ". Please enter two cards (for example a1b2).");
            String s = keyboard.next();
            if (s.equals("zzzz")) {
                System.out.println("Thank you for playing.");
                return;
            }
            int p = (s.charAt(0) - 'a') * n + s.charAt(1) - '1';
            int q = (s.charAt(2) - 'a') * n + s.charAt(3) - '1';
            Set<Integer> picked = new HashSet<>(Arrays.asList(p, q));
            print(picked, "-");
            if (deck.get(p).equals(deck.get(q))) found.addAll(picked);
            print(found, "@");
        }
        System.out.println("You have won the game. The number of attempts was " + attempts + ".");
    }
}
