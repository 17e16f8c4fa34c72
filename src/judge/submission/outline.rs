//! Just enough reading of source code to find a function, and the class that it is in.

const MOST_NAMESAKES: usize = 16;

/// The words and marks of a program, without its comments and quoted text.
pub(super) struct Outline<'a>(Vec<&'a str>);

impl<'a> Outline<'a> {
    /// `skipped` has the opening and the closing mark of each kind of comment and quotation, with
    /// longer opening marks first.
    pub(super) fn of(mut source: &'a str, skipped: &[(&str, &str)]) -> Self {
        let mut tokens = Vec::new();
        while let Some(first) = source.chars().next() {
            let len = match skipped.iter().find(|(open, _)| source.starts_with(open)) {
                Some((open, close)) => open.len() + length_through(close, &source[open.len()..]),
                None if first.is_whitespace() => first.len_utf8(),
                None => {
                    let word = source.find(|letter| !is_in_a_word(letter)).unwrap_or(source.len());
                    let token = &source[..word.max(first.len_utf8())];
                    tokens.push(token);
                    token.len()
                }
            };
            source = &source[len..];
        }
        Outline(tokens)
    }

    /// The place of the outermost function that can take `count` arguments. If `is_typed`, it must be
    /// declared to return something.
    pub(super) fn function(&self, name: &str, count: usize, is_typed: bool) -> Option<usize> {
        let returns = |place: usize| match self.0[..place] {
            [.., "void" | "return" | "else"] | [] => false,
            [.., last] => last == "*" || last.starts_with(is_in_a_word),
        };
        let places = (0..self.0.len()).filter(|&place| {
            self.0[place] == name
                && takes(&self.0[place + 1..], count)
                && (!is_typed || returns(place))
        });
        places.take(MOST_NAMESAKES).min_by_key(|&place| self.classes_around(place).len())
    }

    /// The place of the word after `first`, if that word is `second`.
    pub(super) fn pair(&self, first: &str, second: &str) -> Option<usize> {
        self.0.windows(2).position(|pair| pair == [first, second]).map(|place| place + 1)
    }

    /// The classes whose braces hold `place`, outermost first.
    pub(super) fn classes_around(&self, place: usize) -> Vec<&'a str> {
        let (mut blocks, mut class) = (Vec::new(), None);
        for pair in self.0[..place].windows(2) {
            match *pair {
                ["class" | "struct" | "interface" | "enum" | "record", name]
                    if name.starts_with(is_in_a_word) =>
                {
                    class = Some(name);
                }
                [_, "{"] => blocks.push(class.take()),
                [_, ";"] => class = None,
                [_, "}"] => drop(blocks.pop()),
                _ => {}
            }
        }
        blocks.into_iter().flatten().collect()
    }

    /// The name under which Java knows the class that holds `place`, such as `maze.Main$Solution`.
    pub(super) fn java_class(&self, place: usize) -> String {
        let class = self.classes_around(place).join("$");
        match self.0.split(|&token| token == ";").next() {
            Some(["package", name @ ..]) => format!("{}.{class}", name.concat()),
            _ => class,
        }
    }

    /// The name of the outermost public class, which a Java file must be named for.
    pub(super) fn java_public_class(&self) -> Option<&'a str> {
        let mut depth = 0;
        let outermost = self.0.iter().filter(|&&token| {
            depth += i64::from(token == "{") - i64::from(token == "}");
            depth == 0
        });
        let mut public = outermost.skip_while(|&&token| token != "public");
        public.find(|&&token| matches!(token, "class" | "interface" | "enum" | "record"))?;
        public.next().copied()
    }
}

fn is_in_a_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_' || letter == '$'
}

/// The bytes up to the end of `close`. A lone quote reaches no further than its line, so that one in
/// `1'000` or in a regular expression hides little.
fn length_through(close: &str, text: &str) -> usize {
    let (is_quote, is_one_line) = (close.ends_with(['"', '\'', '`']), matches!(close, "\"" | "'"));
    let mut letters = text.char_indices();
    while let Some((place, letter)) = letters.next() {
        if text[place..].starts_with(close) || is_one_line && letter == '\n' {
            return place + close.len();
        } else if is_quote && letter == '\\' {
            letters.next();
        }
    }
    text.len()
}

/// Whether `tokens`, which follow a name, start a list of at least `count` parameters, or of any number.
fn takes(tokens: &[&str], count: usize) -> bool {
    let list = match tokens {
        ["(", list @ ..] | ["=", "(" | "lambda", list @ ..] => list,
        ["=", "function", "(", list @ ..] => list,
        _ => return false,
    };
    if let ["*" | ".", ..] | ["self", ",", "*", ..] = list {
        return true;
    }
    let (mut depth, mut commas) = (0, 0);
    for &token in list {
        match token {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" if depth == 0 => break,
            ")" | "]" | "}" => depth -= 1,
            "," if depth == 0 => commas += 1,
            _ => {}
        }
    }
    commas + 1 >= count
}
