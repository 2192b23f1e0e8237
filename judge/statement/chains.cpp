#include "statement/chains.hpp"

namespace judge::statement {
namespace {

using Side = std::vector<Phrase>;

bool is_constant(Phrase formula) { return std::ranges::count(formula, Token::name, &Token::kind) == 0; }

// Formulas with commas between them. Dots are passed over.
Side side_at(Phrase tokens, size_t at) {
    Side side;
    while (const size_t length = formula_length(tokens.subspan(at))) {
        side.push_back(tokens.subspan(at, length));
        at += length;
        if (at == tokens.size() || !tokens[at].is(",")) break;
        while (at < tokens.size() && (tokens[at].is(",") || tokens[at].is("..."))) ++at;
    }
    return side;
}

// How many formulas of a side in the middle belong to this chain, when the others start the next one. That is all of
// them in "1 <= a, b <= 9", and one in "1 <= a <= n, 1 <= b <= n" and in "1 <= a, b <= n, a != b".
size_t own_share(const Chain& chain, const Side& side, const std::string& next_sign) {
    const auto is_in_chain = [&](const Token& token) {
        const auto has_it = [&](Phrase formula) { return std::ranges::count(formula, token.key, &Token::key) > 0; };
        return token.kind == Token::name && (has_it(side[0]) || std::ranges::any_of(chain.sides, [&](auto& earlier) {
                                                 return std::ranges::any_of(earlier, has_it);
                                             }));
    };
    if (is_constant(side[0]) || next_sign[0] != chain.signs.back()[0]) return 1;
    for (size_t i = 1; i < side.size(); ++i) {
        if (is_constant(side[i]) || (side[0].size() + side[i].size() <= 4 && is_in_chain(side[i][0]))) return i;
    }
    return side.size();
}

Chain chain_at(Phrase tokens, size_t at) {
    Chain chain{.begin = at};
    for (Side side = side_at(tokens, at); !side.empty(); side = side_at(tokens, at)) {
        const auto end_of = [&] { return static_cast<size_t>(&side.back().back() - tokens.data()) + 1; };
        const bool has_sign = end_of() < tokens.size() && tokens[end_of()].compares();
        const size_t whole = side.size();
        if (chain.sides.empty() && (!has_sign || (whole > 1 && std::ranges::any_of(side, is_constant)))) break;
        if (!chain.sides.empty()) {
            const bool is_prose = end_of() < tokens.size() && tokens[end_of()].kind == Token::word;
            side.resize(has_sign ? own_share(chain, side, tokens[end_of()].key) : is_prose || is_constant(side[0]) ? 1 : whole);
        }
        chain.sides.push_back(side);
        chain.end = at = end_of();
        if (!has_sign || side.size() < whole) break;
        chain.signs.push_back(tokens[at++].key);
        if (at + 1 < tokens.size() && tokens[at].is("...") && tokens[at + 1].compares()) at += 2;
    }
    if (!chain.sides.empty()) chain.signs.resize(chain.sides.size() - 1);
    return chain;
}

}  // namespace

std::vector<Chain> chains_in(const Tokens& tokens) {
    std::vector<Chain> chains;
    for (size_t at = 0; at < tokens.size();) {
        const Chain chain = chain_at(tokens, at);
        at = chain.signs.empty() ? at + 1 : chains.emplace_back(chain).end;
    }
    return chains;
}

}  // namespace judge::statement
