use std::io::{self, Write};
use std::time::{SystemTime, UNIX_EPOCH};

const SECRET_SIZE: usize = 10;
const GUESS_SIZE: usize = 4;

fn initialize_secret(secret: &mut [u32; SECRET_SIZE]) {
    let mut state = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_micros() as u64;
    for i in 0..SECRET_SIZE {
        secret[i] = i as u32;
    }
    for i in (1..SECRET_SIZE).rev() {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        secret.swap(i, (state >> 33) as usize % (i + 1));
    }
}

fn read_guess(guess: &mut [u32; GUESS_SIZE]) {
    print!("moo$ ");
    io::stdout().flush().unwrap();
    let mut line = String::new();
    io::stdin().read_line(&mut line).unwrap();
    let parts: Vec<&str> = line.split_whitespace().collect();
    for i in 0..GUESS_SIZE {
        guess[i] = parts[i].parse().expect("not a digit");
    }
}

fn no_match(secret: &[u32], guess: &[u32; GUESS_SIZE], turn: u32) -> bool {
    let code = &secret[..GUESS_SIZE];
    let (mut bulls, mut cows) = (0, 0);
    for i in 0..GUESS_SIZE {
        if guess[i] == code[i] {
            bulls += 1;
        } else if code.contains(&guess[i]) {
            cows += 1;
        }
    }
    print!("turn {}: B {}/4, C {}/4", turn, bulls, cows);
    if *guess == [0; GUESS_SIZE] {
        print!("  (spoiler: {:?})", code);
    }
    println!();
    bulls != GUESS_SIZE
}

fn main() {
    let mut secret = [0; SECRET_SIZE];
    let mut guess = [0; GUESS_SIZE];
    initialize_secret(&mut secret);
    println!("moo v0.1.0 -- 4 digits, space separated. B = bulls, C = cows");
    let mut turn = 0;
    loop {
        read_guess(&mut guess);
        turn += 1;
        if !no_match(&secret, &guess, turn) {
            break;
        }
    }
    println!("gg! code = {:?}, turns = {}", &secret[..GUESS_SIZE], turn);
}
