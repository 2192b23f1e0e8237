// Checkers and interactors, in testlib's calling convention. Standalone; C++11.
//
//     kit::Checker check(argc, argv);
//     const long long n = check.input.integer("n");
//     const long long a = check.output.integer("a", 1, n), b = check.output.integer("b", 1, n);
//     check.require(a + b == n, a, " and ", b, " do not split ", n);
//
// Returning from main accepts; a checker first makes sure that no output is left. A fault in what the solution said
// exits with 1. One in the input or the answer exits with 3, which is the referee's own failure and no verdict.
#ifndef KIT_CHECK_HPP
#define KIT_CHECK_HPP

// Under `#define int long long`, all of this keeps the real int.
#pragma push_macro("int")
#undef int
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <limits>
#include <sstream>
#include <string>
#include <vector>

namespace kit {
namespace detail {

enum Ending { wrong_answer = 1, own_failure = 3 };

template <class... Parts>
[[noreturn]] void end_with(Ending code, const Parts&... parts) {
    const int in_order[] = {0, (std::cerr << parts, 0)...};
    static_cast<void>(in_order);
    std::cerr << std::endl;
    std::exit(code);
}

inline const char* argument(int count, char** words, int index) { return index < count ? words[index] : ""; }

}  // namespace detail

// Reads tokens, with any whitespace between them. Each `name` is for the message if that fails.
class Reader {
    typedef std::numeric_limits<long long> Whole;
    typedef std::numeric_limits<double> Real;

public:
    Reader(const char* path, const char* title, detail::Ending fault)
        : file_(path, std::ios::binary), stream_(file_), title_(title), fault_(fault) {}
    Reader(std::istream& stream, const char* title, detail::Ending fault)
        : stream_(stream), title_(title), fault_(fault) {}

    std::string word(const std::string& name = "a word") {
        std::string token;
        if (!(stream_ >> token)) detail::end_with(fault_, title_, " ends where ", name, " should be");
        return token;
    }

    long long integer(const std::string& name = "a number", long long low = Whole::min(),
                      long long high = Whole::max()) {
        return number(name, "an integer", low, high);
    }

    std::vector<long long> integers(const std::string& name, size_t count, long long low = Whole::min(),
                                    long long high = Whole::max()) {
        std::vector<long long> values;
        while (values.size() < count) values.push_back(integer(name, low, high));
        return values;
    }

    // Never NaN or infinite.
    double real(const std::string& name = "a number", double low = Real::lowest(), double high = Real::max()) {
        return number(name, "a number", low, high);
    }

    // From the next token to the end of its line, without the blanks there.
    std::string line(const std::string& name = "a line") {
        const std::string start = word(name);
        std::string rest;
        std::getline(stream_, rest);
        return start + rest.substr(0, rest.find_last_not_of(" \t\r") + 1);
    }

    bool at_end() { return (stream_ >> std::ws).peek() == std::char_traits<char>::eof(); }

    void end() {
        if (!at_end()) detail::end_with(fault_, title_, " goes on after its end, with ", quote(word()));
    }

private:
    static std::string quote(const std::string& token) {
        return '"' + token.substr(0, 24) + (token.size() > 24 ? "...\"" : "\"");
    }

    template <class Number>
    Number number(const std::string& name, const char* kind, Number low, Number high) {
        const std::string token = word(name);
        std::istringstream text(token);
        Number value = 0;
        if (!(text >> value) || !text.eof())
            detail::end_with(fault_, title_, " has ", quote(token), " for ", name, ", which must be ", kind);
        if (!(value >= low && value <= high))
            detail::end_with(fault_, title_, " has ", quote(token), " for ", name, ", which must be from ", low, " to ",
                             high);
        return value;
    }

    std::ifstream file_;
    std::istream& stream_;
    const char* title_;
    detail::Ending fault_;
};

// What both kinds can do. The parts of a message are anything that cout prints.
class Referee {
public:
    template <class... Parts>
    [[noreturn]] void reject(const Parts&... message) const {
        detail::end_with(detail::wrong_answer, message...);
    }

    template <class... Parts>
    void require(bool holds, const Parts&... message) const {
        if (!holds) reject(message...);
    }

    // For what cannot be the solution's fault, such as an output that beats the answer.
    template <class... Parts>
    [[noreturn]] void fail(const Parts&... message) const {
        detail::end_with(detail::own_failure, message...);
    }
};

class Checker : public Referee {
public:
    Checker(int count, char** words)
        : input(detail::argument(count, words, 1), "the input", detail::own_failure),
          output(detail::argument(count, words, 2), "the output", detail::wrong_answer),
          answer(detail::argument(count, words, 3), "the answer", detail::own_failure) {
        if (count < 4) fail("a checker takes three files: the input, the output and the answer");
    }

    ~Checker() { output.end(); }

    Reader input, output, answer;
};

class Interactor : public Referee {
public:
    Interactor(int count, char** words)
        : input(detail::argument(count, words, 1), "the input", detail::own_failure),
          output(std::cin, "the solution", detail::wrong_answer) {
        if (count < 2) fail("an interactor takes the input's file");
    }

    // One line, with a space between the parts. It is flushed.
    template <class First, class... Rest>
    void say(const First& first, const Rest&... rest) const {
        const int in_order[] = {(std::cout << first, 0), (std::cout << ' ' << rest, 0)...};
        static_cast<void>(in_order);
        std::cout << std::endl;
    }

    Reader input, output;
};

}  // namespace kit

#pragma pop_macro("int")
#endif
