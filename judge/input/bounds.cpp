#include "input/bounds.hpp"

#include <cmath>
#include <functional>

namespace judge {
namespace {

constexpr int64_t USUAL_MOST = 1'000'000'000, MOST_IN_SMALLEST = 20'000'000;
constexpr size_t MOST_RULES_A_VARIABLE = 40, ROUNDS = 30;

// 1 for a rule that bounds the variable from above, -1 from below, and 0 if that is not plain.
int direction(const Rule& rule, int variable) {
    if (rule.kind != Rule::at_most || rule.excess.degree_in(variable) != 1) return 0;
    const Polynomial slope = rule.excess.split(variable).first;
    const auto positive = std::ranges::count_if(slope.terms, [](auto& term) { return term.factor > 0; });
    return positive == std::ssize(slope.terms) ? 1 : positive == 0 ? -1 : 0;
}

void for_each_part(const std::vector<Part>& parts, const std::function<void(const Part&)>& visit) {
    for (const Part& part : parts) {
        visit(part);
        for (const auto& kind : part.kinds) for_each_part(kind, visit);
    }
}

class Solver {
public:
    explicit Solver(Description& description)
        : description_(description), variables_(description.variables), ranges_(variables_.size()) {
        ranges_[POSITION] = {1, USUAL_MOST};
    }

    void solve(const std::vector<Rule>& needs) {
        for (int id = 1; id < std::ssize(variables_); ++id) {
            const auto from_below = [&](const Rule& rule) { return direction(rule, id) < 0; };
            if (std::ranges::none_of(variables_[id].rules, from_below)) add_usual(id, true);
        }
        for (const Rule& need : needs) add_rule(description_, need);
        narrow_ranges();
        for (int id = 1; id < std::ssize(variables_); ++id) {
            if (ranges_[id].high < INT64_MAX - 1000 || has_constant_top(id)) continue;
            add_usual(id, false);
            narrow_ranges();
        }
        limit_counts_by_sums();
        for (int id = static_cast<int>(variables_.size()) - 1; id > 0; --id) look_ahead(id);
        narrow_ranges();
        for (size_t id = 0; id < variables_.size(); ++id) variables_[id].range = ranges_[id];
        find_roles();
        require_modest_size();
    }

private:
    bool has_constant_top(int id) const {
        return std::ranges::any_of(variables_[id].rules,
                                   [&](auto& rule) { return rule.variables.size() == 1 && direction(rule, id) > 0; });
    }

    void add_usual(int id, bool is_low) {
        const Variable& variable = variables_[id];
        const auto unit = static_cast<Wide>(std::pow(10, variable.decimals));
        const Polynomial own = Polynomial::variable(id),
                         bound = Polynomial::constant(is_low ? unit : unit * USUAL_MOST);
        add_rule(description_, {.excess = is_low ? bound - own : own - bound,
                                .text = fmt::format("{} unless a rule says otherwise",
                                                    is_low ? "1 <= " + variable.name : variable.name + " <= 1e9"),
                                .place = variable.place});
    }

    // Cuts from each range the ends at which a rule cannot hold, whatever the other variables are.
    void narrow_ranges() {
        bool changed = true;
        for (size_t round = 0; changed && round < ROUNDS; ++round) {
            changed = false;
            for (const Variable& owner : variables_) {
                for (const Rule& rule : owner.rules) {
                    for (const int id : rule.variables) changed |= id != POSITION && narrow(id, rule);
                }
            }
        }
    }

    bool narrow(int id, const Rule& rule) {
        const Range before = ranges_[id];
        const auto allows = [&](Range part) {
            ranges_[id] = part;
            const Wide least = rule.excess.least(ranges_);
            return rule.kind == Rule::at_most ? least <= 0
                                              : least != 0 || (Polynomial() - rule.excess).least(ranges_) != 0;
        };
        if (!allows(before)) contradiction(rule);
        const int64_t low = narrowed(before, [&](int64_t top) { return allows({before.low, top}); }).low;
        const int64_t high = narrowed({low, before.high}, [&](int64_t bottom) {
                                 return allows({bottom, before.high});
                             }).high;
        ranges_[id] = {low, high};
        if (ranges_[id].is_empty()) contradiction(rule);
        return low != before.low || high != before.high;
    }

    [[noreturn]] void contradiction(const Rule& rule) const {
        description_.fail_at(rule.place, rule.text.empty()
                                             ? "this contradicts the other rules"
                                             : fmt::format("the other rules leave no room for {}", rule.text));
    }

    // Each case takes its least share of a sum.
    void limit_counts_by_sums() {
        for (const SumRule& sum : description_.sums) {
            const int last = sum.what.variables().back();
            const Polynomial share = Polynomial::constant(std::max<Wide>(0, sum.what.least(ranges_)));
            const auto limit = [&](const Polynomial& count) {
                add_rule(description_, {.excess = count * share - sum.most, .place = variables_[last].place});
            };
            for_each_part(description_.parts, [&](const Part& part) {
                if (contains(part.columns, last)) limit(part.count);
                for (const Item& item : part.items) {
                    if (item.variable == last && variables_[last].is_array) limit(item.length);
                }
            });
        }
    }

    // How many different values the variable needs room for, less one.
    Polynomial room_needed(int id) const {
        Polynomial room;
        if (!variables_[id].distinct || variables_[id].is_string()) return room;
        for_each_part(description_.parts, [&](const Part& part) {
            if (contains(part.columns, id) && part.kinds.size() == 1) room = part.count - Polynomial::constant(1);
            for (const Item& item : part.items) {
                if (item.variable == id && variables_[id].is_array) room = item.length - Polynomial::constant(1);
            }
        });
        return room;
    }

    // Fourier-Motzkin elimination: each lower bound must lie below each upper one, which is a rule on earlier
    // variables.
    void look_ahead(int id) {
        const std::vector<Rule> rules = variables_[id].rules;
        const Polynomial room = room_needed(id);
        for (const Rule& below : rules) {
            for (const Rule& above : rules) {
                if (direction(below, id) >= 0 || direction(above, id) <= 0) continue;
                const auto [fall, low_rest] = below.excess.split(id);
                const auto [rise, high_rest] = above.excess.split(id);
                const Polynomial excess = rise * low_rest - fall * high_rest - rise * fall * room;
                const std::vector<int> inside = excess.variables();
                const bool is_useful =
                    inside.empty() || (inside[0] != POSITION && inside.back() < id && excess.terms.size() < 10 &&
                                       variables_[inside.back()].rules.size() < MOST_RULES_A_VARIABLE);
                if (is_useful) add_rule(description_, {.excess = excess, .place = std::max(below.place, above.place)});
            }
        }
    }

    void find_roles() {
        const auto mark_sizes = [&](const Polynomial& count) {
            for (const int id : count.variables()) variables_[id].is_size = id != POSITION;
        };
        for (Variable& variable : variables_) variable.is_size = variable.is_string();
        for_each_part(description_.parts, [&](const Part& part) {
            mark_sizes(part.count);
            for (const Item& item : part.items) mark_sizes(item.length);
            for (const Group& group : part.groups) {
                if (group.vertices >= 0) variables_[group.vertices].is_size = true;
            }
        });
        for (int id = static_cast<int>(variables_.size()) - 1; id > 0; --id) {
            Variable& variable = variables_[id];
            for (const Rule& rule : variable.rules) {
                if (rule.variables.size() != 2) continue;
                Variable& other = variables_[rule.variables[0]];
                if (direction(rule, id) < 0 && !variable.is_size) other.opens_range = true;
                if (direction(rule, id) <= 0) continue;
                if (variable.is_size && rule.variables[0] != POSITION &&
                    (variable.is_string() || variable.name.empty()))
                    other.is_size = true;
                if (!variable.is_string() && variable.bounded_by < 0) variable.bounded_by = rule.variables[0];
            }
        }
        for (const Part& part : description_.parts) {
            const bool has_sizes =
                !part.is_grid && std::ranges::any_of(part.columns, [&](int id) { return variables_[id].is_size; });
            const bool is_whole_input = &part <= &description_.parts[0] + 1;
            if (has_sizes && is_whole_input && part.count.variables().size() == 1)
                variables_[part.count.variables()[0]].counts_cases = true;
        }
    }

    Wide fewest_values(const std::vector<Part>& parts) const {
        Wide total = 0;
        const auto at_least = [&](const Polynomial& count) {
            return std::clamp<Wide>(count.least(ranges_), 0, INT64_MAX);
        };
        for (const Part& part : parts) {
            Wide each = INT64_MAX;
            for (const auto& kind : part.kinds) each = std::min(each, fewest_values(kind) + 1);
            total += times(each, at_least(part.count)) / 2;
            for (const Item& item : part.items) {
                const bool is_string = item.variable >= 0 && variables_[item.variable].is_string();
                total += times(1 + at_least(item.length), is_string ? ranges_[item.variable].low : 1);
            }
            total = std::min<Wide>(total, INT64_MAX);
        }
        return total;
    }

    void require_modest_size() const {
        for (const Variable& variable : variables_) {
            if (!variable.is_size || variable.range.high <= USUAL_MOST) continue;
            const auto is_stated = [&](const Rule& rule) {
                return rule.variables.size() == 1 && rule.text.find("<= 1e9") == std::string::npos &&
                       direction(rule, rule.variables[0]) > 0;
            };
            if (std::ranges::none_of(variable.rules, is_stated)) continue;
            description_.fail_at(variable.place,
                                 fmt::format("this is a size, and {} is too large for one", variable.range.high));
        }
        if (fewest_values(description_.parts) > MOST_IN_SMALLEST)
            description_.fail_at(0, "even the smallest such input is too large");
    }

    Description& description_;
    std::vector<Variable>& variables_;
    std::vector<Range> ranges_;
};

}  // namespace

void add_rule(Description& description, Rule rule) {
    rule.variables = rule.excess.variables();
    if (!rule.variables.empty() && rule.variables.back() != POSITION) {
        return description.variables[rule.variables.back()].rules.push_back(std::move(rule));
    }
    const Wide excess = rule.excess.at({1});
    if (rule.kind == Rule::at_most ? excess > 0 : excess == 0) {
        description.fail_at(rule.place,
                            rule.text.empty() ? "this contradicts the other rules" : rule.text + " cannot hold");
    }
}

void work_out_bounds(Description& description, const std::vector<Rule>& needs) { Solver(description).solve(needs); }

}  // namespace judge
