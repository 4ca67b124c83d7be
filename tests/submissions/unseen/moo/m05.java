import java.util.*;

public class m05 {
    static final int SECRET_SIZE = 10;
    static final int GUESS_SIZE = 4;
    static Scanner keyboard = new Scanner(System.in);
    static Random rng = new Random();

    static void initialize_secret(int[] secret) {
        for (int i = 0; i < SECRET_SIZE; i++) secret[i] = i;
        for (int i = 0; i < SECRET_SIZE; i++) {
            int j = rng.nextInt(SECRET_SIZE);
            int t = secret[i];
            secret[i] = secret[j];
            secret[j] = t;
        }
    }

    static void read_guess(int[] guess) {
        System.out.println("Please type 4 digits separated by spaces and press ENTER.");
        for (int i = 0; i < GUESS_SIZE; i++) guess[i] = keyboard.nextInt();
    }

    static String code(int[] secret) {
        return Arrays.toString(Arrays.copyOf(secret, GUESS_SIZE));
    }

    static boolean no_match(int[] secret, int[] guess) {
        int bulls = 0, cows = 0;
        for (int i = 0; i < GUESS_SIZE; i++)
            for (int j = 0; j < GUESS_SIZE; j++)
                if (guess[i] == secret[j]) {
                    if (i == j) bulls++;
                    else cows++;
                }
        System.out.println("Results for " + Arrays.toString(guess));
        System.out.println("\tRight digit, right place ..... " + bulls);
        System.out.println("\tRight digit, wrong place ..... " + cows);
        if (Arrays.equals(guess, new int[GUESS_SIZE]))
            System.out.println("\tDEBUG " + code(secret));
        return bulls != GUESS_SIZE;
    }

    public static void main(String[] args) {
        int[] secret = new int[SECRET_SIZE];
        int[] guess = new int[GUESS_SIZE];
        int total = 0;
        initialize_secret(secret);
        System.out.println("CS 101 - Assignment 1 - Moo");
        do {
            read_guess(guess);
            total++;
        } while (no_match(secret, guess));
        System.out.println("That is correct. The computer chose " + code(secret));
        System.out.println("Total guesses ..... " + total);
    }
}
