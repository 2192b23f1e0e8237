#include "input/polynomial.hpp"

namespace judge {
namespace {

Wide plus(Wide a, Wide b) { return std::clamp(a + b, -HUGE_VALUE, HUGE_VALUE); }

}  // namespace

Polynomial& Polynomial::add(Term term) {
    std::ranges::sort(term.variables);
    const auto alike = std::ranges::find(terms, term.variables, &Term::variables);
    if (alike != terms.end()) {
        alike->factor = plus(alike->factor, term.factor);
    } else {
        terms.push_back(std::move(term));
    }
    std::erase_if(terms, [](const Term& kept) { return kept.factor == 0; });
    return *this;
}

Polynomial Polynomial::operator+(const Polynomial& other) const {
    Polynomial sum = *this;
    for (const Term& term : other.terms) sum.add(term);
    return sum;
}

Polynomial Polynomial::operator*(const Polynomial& other) const {
    Polynomial product;
    for (const Term& a : terms) {
        for (Term b : other.terms) {
            b.variables.insert(b.variables.end(), a.variables.begin(), a.variables.end());
            product.add({times(a.factor, b.factor), b.variables});
        }
    }
    return product;
}

std::vector<int> Polynomial::variables() const {
    std::vector<int> all;
    for (const Term& term : terms) all.insert(all.end(), term.variables.begin(), term.variables.end());
    std::ranges::sort(all);
    all.erase(std::unique(all.begin(), all.end()), all.end());
    return all;
}

int Polynomial::degree_in(int variable) const {
    int64_t degree = 0;
    for (const Term& term : terms) degree = std::max<int64_t>(degree, std::ranges::count(term.variables, variable));
    return static_cast<int>(degree);
}

std::pair<Polynomial, Polynomial> Polynomial::split(int variable) const {
    Polynomial slope, rest;
    for (Term term : terms) (std::erase(term.variables, variable) > 0 ? slope : rest).add(term);
    return {slope, rest};
}

Wide Polynomial::at(const std::vector<int64_t>& values) const {
    Wide sum = 0;
    for (const auto& [factor, variables] : terms) {
        Wide product = factor;
        for (const int variable : variables) product = times(product, values[variable]);
        sum = plus(sum, product);
    }
    return sum;
}

Wide Polynomial::least(const std::vector<Range>& ranges) const {
    Wide sum = 0;
    for (const auto& [factor, variables] : terms) {
        std::pair<Wide, Wide> ends = {factor, factor};
        for (const int variable : variables) {
            const auto [low, high] = ranges[variable];
            ends = std::minmax(
                {times(ends.first, low), times(ends.first, high), times(ends.second, low), times(ends.second, high)});
        }
        sum = plus(sum, ends.first);
    }
    return sum;
}

}  // namespace judge
