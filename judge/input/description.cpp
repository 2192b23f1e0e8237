// The parser.
#include "input/description.hpp"

#include <cmath>
#include <functional>
#include <map>

#include "input/bounds.hpp"
#include "input/scanner.hpp"

namespace judge {
namespace {

constexpr size_t DEEPEST = 20, MOST_TERMS = 50;

const Words SHAPES = {"sorted", "distinct", "perm", "balanced", "once", "tree", "simple", "connected", "real"};

struct Side {
    Polynomial value;
    std::string text;
};

// One comparison as written. It becomes a Rule once it is known which variables are reals.
struct Relation {
    Side left, right;
    std::string sign;
    size_t place;
};

class Parser {
public:
    explicit Parser(Description& description)
        : description_(description), variables_(description.variables), in_(description) {}

    void parse() {
        variables_.push_back({.name = "#"});
        description_.parts = lines();
        if (in_.take("|")) {
            while (!in_.is_done()) {
                rule();
                if (!in_.take(";")) break;
            }
        }
        if (!in_.is_done()) in_.fail("expected \";\" or the end");
        for (const Relation& relation : relations_) add_rule(description_, rule_for(relation));
        for (const auto& finish : shapes_) finish();
        work_out_bounds(description_, needs_);
    }

private:
    // ---- Expressions ----

    int known_variable() {
        const size_t place = in_.place();
        const std::string name = in_.name();
        const auto found = std::ranges::find(variables_, name, &Variable::name);
        if (name.empty()) description_.fail_at(place, "expected a number or a name");
        if (found == variables_.end()) description_.fail_at(place, fmt::format("there is no \"{}\" before this", name));
        return static_cast<int>(found - variables_.begin());
    }

    Polynomial factor(size_t depth) {
        if (depth > DEEPEST) in_.fail("this is nested too deeply");
        if (in_.take("-")) return Polynomial() - factor(depth + 1);
        if (in_.take("#")) return Polynomial::variable(POSITION);
        if (is_digit(in_.peek())) return Polynomial::constant(in_.number());
        if (!in_.take("(")) return Polynomial::variable(known_variable());
        Polynomial inner = expression(depth + 1);
        in_.expect(")");
        return inner;
    }

    // In the format, "*(" opens a repeat.
    bool takes_times() {
        const size_t place = in_.place();
        if (in_.take("*") && (scope_.empty() || !in_.sees("("))) return true;
        in_.go_back_to(place);
        return false;
    }

    Polynomial expression(size_t depth = 0) {
        Polynomial sum;
        for (bool is_negative = false;; is_negative = in_.take("-") || !in_.take("+")) {
            Polynomial product = factor(depth);
            while (product.terms.size() < MOST_TERMS && takes_times()) product = product * factor(depth);
            sum = is_negative ? sum - product : sum + product;
            if (sum.terms.size() >= MOST_TERMS) in_.fail("this is too long");
            if (!in_.sees("+") && !in_.sees("-")) return sum;
        }
    }

    Side side() {
        const size_t place = in_.place();
        return {.value = expression(), .text = in_.since(place)};
    }

    // ---- The format ----

    int define(const std::string& name, size_t place, bool is_array) {
        auto found = name.empty() ? variables_.end() : std::ranges::find(variables_, name, &Variable::name);
        if (variables_.size() > MOST_VARIABLES) description_.fail_at(place, "there are too many names");
        if (found == variables_.end())
            found = variables_.insert(found, {.name = name, .place = place, .is_array = is_array});
        const int id = static_cast<int>(found - variables_.begin());
        if (found->is_array != is_array || contains(scopes_[id], scope_))
            description_.fail_at(place, name + " is there already; use another name");
        scopes_[id].push_back(scope_);
        return id;
    }

    // Whether `earlier` has its value wherever something in `scope` stands.
    bool is_in_sight(int earlier, const std::string& scope) {
        return earlier == POSITION ||
               std::ranges::any_of(scopes_[earlier], [&](auto& own) { return scope.starts_with(own); });
    }

    Polynomial count() {
        const size_t place = in_.place();
        const Side least = side(), most = in_.take("..") ? side() : Side{};
        for (const int id : (least.value + most.value).variables()) {
            if (variables_[id].is_array || !is_in_sight(id, scope_))
                description_.fail_at(place, variables_[id].name + " has no single value here");
        }
        needs_.push_back({.excess = Polynomial() - least.value, .text = "0 <= " + least.text, .place = place});
        if (most.text.empty()) return least.value;
        const Side own{.value = Polynomial::variable(define("", place, false)), .text = "the count"};
        append(relations_, {{least, own, "<=", place}, {own, most, "<=", place}});
        return own.value;
    }

    Item item() {
        const size_t place = in_.place();
        if (in_.take("'")) return {.literal = in_.until('\'')};
        if (in_.take("-") || is_digit(in_.peek())) {
            const auto size = static_cast<int64_t>(in_.number());
            return {.literal = std::to_string(description_.text[place] == '-' ? -size : size)};
        }
        const std::string name = in_.name();
        if (name.empty()) in_.fail("expected a name, a number or a 'word'");
        if (!in_.take("[")) return {.variable = define(name, place, false)};
        const Polynomial length = count();
        in_.expect("]");
        return {.variable = define(name, place, true), .length = length};
    }

    bool sees_repeat() {
        const std::string_view rest = std::string_view(description_.text).substr(in_.place());
        const std::string_view start = rest.substr(0, rest.find_first_of(";|/['"));
        return contains(replaced(std::string(start), " ", ""), "*(");
    }

    Part repeat() {
        if (std::ranges::count(scope_, '/') > int64_t{DEEPEST}) in_.fail("this is nested too deeply");
        Part part{.count = count()};
        in_.expect("*");
        in_.expect("(");
        do {
            const std::string outer = std::exchange(scope_, fmt::format("{}{}/", scope_, in_.place()));
            part.kinds.push_back(lines());
            scope_ = outer;
            for (const Part& line : part.kinds.back()) {
                for (const Item& item : line.items) {
                    if (item.variable >= 0 && !variables_[item.variable].is_array &&
                        !contains(part.columns, item.variable))
                        part.columns.push_back(item.variable);
                }
            }
        } while (in_.take("/"));
        in_.expect(")");
        return part;
    }

    std::vector<Part> lines() {
        std::vector<Part> parts;
        const auto at_end = [&] { return in_.is_done() || contains("|/)", std::string(1, in_.peek())); };
        do {
            if (!parts.empty() && at_end()) break;
            Part& part = parts.emplace_back(sees_repeat() ? repeat() : Part{.items = {item()}});
            while (part.kinds.empty() && !at_end() && !in_.sees(";")) part.items.push_back(item());
        } while (in_.take(";"));
        if (scope_ == "/" && at_end()) scope_.clear();  // The rules follow.
        return parts;
    }

    // ---- The rules ----

    void rule() {
        const size_t place = in_.place();
        const std::string word = in_.name();
        if (word == "sum" && in_.take("(")) return sum_rule(place);
        const bool is_string = !word.empty() && in_.take("=") && in_.sees("[");
        in_.go_back_to(place);
        if (is_string) return string_rule();
        const bool is_variable = std::ranges::count(variables_, word, &Variable::name) > 0;
        if (!word.empty() && !is_variable &&
            (contains(SHAPES, word) || description_.text.find('(', place) == place + word.size()))
            return shape_rule();
        comparison();
    }

    std::vector<Side> sides() {
        std::vector<Side> all = {side()};
        while (in_.take(",")) all.push_back(side());
        return all;
    }

    std::string sign() {
        for (const char* known : {"<=", ">=", "!=", "<", ">"}) {
            if (in_.take(known)) return known;
        }
        return "";
    }

    void comparison() {
        const size_t place = in_.place();
        std::vector<Side> left = sides();
        std::string between = sign();
        if (between.empty()) in_.fail("expected <=, < or !=");
        for (std::vector<Side> right; !between.empty(); left = right, between = sign()) {
            right = sides();
            for (const Side& a : left) {
                for (const Side& b : right) relations_.push_back({a, b, between, place});
            }
        }
    }

    void sum_rule(size_t place) {
        const Side what = side();
        in_.expect(")");
        in_.expect("<=");
        const Side most = side();
        if (what.value.variables().empty() || what.value.variables()[0] == POSITION)
            description_.fail_at(place, "a sum needs a name");
        description_.sums.push_back({.what = what.value, .most = most.value, .text = in_.since(place)});
        needs_.push_back({.excess = what.value - most.value, .text = in_.since(place), .place = place});
    }

    void string_rule() {
        const size_t place = in_.place();
        const int id = known_variable();
        in_.expect("=");
        in_.expect("[");
        Variable& variable = variables_[id];
        for (const char c : in_.until(']', true)) {
            if (c <= ' ' || c > '~') description_.fail_at(place, "a string can hold only visible ASCII characters");
            if (!contains(variable.alphabet, {&c, 1})) variable.alphabet += c;
        }
        if (!variable.is_string()) description_.fail_at(place, "a string needs at least one character to choose from");
        in_.expect("{");
        const Side least = side(), most = in_.take("..") ? side() : least;
        in_.expect("}");
        const Side length{.value = Polynomial::variable(id), .text = "its length"};
        append(relations_, {{least, length, "<=", place}, {length, most, "<=", place}});
        needs_.push_back({.excess = Polynomial() - length.value, .place = place});
        Part* rows = repeat_around(id, description_.parts);
        if (rows == nullptr || variable.is_array || least.text != most.text) return;
        rows->is_grid = rows->kinds.size() == 1 && rows->kinds[0].size() == 1 && rows->kinds[0][0].items.size() == 1;
        lengths_[id] = least.value;
    }

    Rule rule_for(const Relation& relation) {
        const auto& [left, right, sign, place] = relation;
        Rule rule{.kind = sign == "!=" ? Rule::differs : Rule::at_most,
                  .text = fmt::format("{} {} {}", left.text, sign, right.text),
                  .place = place};
        const Polynomial difference = sign.starts_with('>') ? right.value - left.value : left.value - right.value;
        const std::vector<int> inside = difference.variables();
        int decimals = 0;
        for (const int id : inside) {
            const int last = inside.back();
            const bool is_seen =
                std::ranges::any_of(scopes_[last], [&](auto& scope) { return is_in_sight(id, scope); });
            if (id != last && (!is_seen || (variables_[id].is_array && !variables_[last].is_array))) {
                description_.fail_at(place, fmt::format("{} has no single value where {} stands", variables_[id].name,
                                                        variables_[last].name));
            }
            decimals = std::max(decimals, variables_[id].decimals);
        }
        for (Polynomial::Term term : difference.terms) {
            int own = 0;
            for (const int id : term.variables) own += variables_[id].decimals;
            if (own > decimals) description_.fail_at(place, "reals cannot be multiplied");
            term.factor = times(term.factor, static_cast<Wide>(std::pow(10, decimals - own)));
            rule.excess.add(term);
        }
        if (sign.size() == 1) rule.excess.add({1, {}});
        if (decimals == 0 && !inside.empty() && !right.value.variables().empty() &&
            right.value.degree_in(inside.back()) == 0)
            rule.shown = right.value;
        return rule;
    }

    // ---- The shapes ----

    // The first repeat in whose own lines the variable stands.
    static Part* repeat_around(int id, std::vector<Part>& parts) {
        for (Part& part : parts) {
            if (contains(part.columns, id)) return &part;
            for (auto& kind : part.kinds) {
                if (Part* inner = repeat_around(id, kind)) return inner;
            }
        }
        return nullptr;
    }

    static std::optional<Polynomial> length_of(int id, const std::vector<Part>& parts) {
        for (const Part& part : parts) {
            if (contains(part.columns, id)) return part.count;
            for (const Item& item : part.items) {
                if (item.variable == id && !item.length.terms.empty()) return item.length;
            }
            for (const auto& kind : part.kinds) {
                if (auto inner = length_of(id, kind)) return inner;
            }
        }
        return std::nullopt;
    }

    void shape_rule() {
        const size_t place = in_.place();
        Words names;
        do {
            const size_t own = in_.place();
            if (contains(SHAPES, names.emplace_back(in_.name()))) continue;
            description_.fail_at(own, fmt::format(R"(there is no shape "{}"; did you mean "{}"?)", names.back(),
                                                  nearest(names.back(), SHAPES)));
        } while (!in_.take("("));
        std::vector<int> ids = {known_variable()};
        if (contains(names, "once")) {
            in_.expect(",");
            for (const char c : replaced(in_.until(')'), " ", ""))
                variables_[ids[0]].once +=
                    c != ',' && !contains(variables_[ids[0]].once, {&c, 1}) ? std::string(1, c) : "";
        } else {
            while (in_.take(",") && !(contains(names, "real") && is_digit(in_.peek()))) ids.push_back(known_variable());
            const Wide decimals = contains(names, "real") ? in_.number() : 0;
            if (decimals > 9) description_.fail_at(place, "a real has at most 9 decimals");
            for (const int id : ids)
                variables_[id].decimals += static_cast<int>(variables_[id].decimals == 0 ? decimals : 0);
            in_.expect(")");
        }
        // The other rules may come later, and the shapes depend on them.
        shapes_.emplace_back([=, this, text = in_.since(place)] {
            const auto has = [&](const char* name) { return contains(names, name); };
            const Need need = [&](const Polynomial& excess, Rule::Kind kind) {
                needs_.push_back({.kind = kind, .excess = excess, .text = text, .place = place});
            };
            if (has("tree") || has("simple") || has("connected")) return add_graph(names, ids, place, need);
            if (has("distinct") && ids.size() > 1 && !variables_[ids[0]].is_array) return add_tuples(ids, place, need);
            for (const int id : ids) add_own_shapes(names, id, place, need);
        });
    }

    using Need = std::function<void(const Polynomial&, Rule::Kind)>;

    // From 0 if a rule says 0 <= first, and else from 1.
    void count_up_to(int id, const Polynomial& count, const Need& need, int first) {
        const auto says_0 = [&](const Rule& rule) { return (rule.excess + Polynomial::variable(first)).terms.empty(); };
        const bool from_0 = std::ranges::any_of(variables_[first].rules, says_0);
        need(Polynomial::variable(id) - count + Polynomial::constant(from_0 ? 1 : 0), Rule::at_most);
    }

    void add_own_shapes(const Words& names, int id, size_t place, const Need& need) {
        Variable& variable = variables_[id];
        const std::optional<Polynomial> length = length_of(id, description_.parts);
        variable.sorted |= contains(names, "sorted");
        variable.permutation |= contains(names, "perm");
        variable.distinct |= contains(names, "distinct") || variable.permutation;
        variable.balanced |= contains(names, "balanced");
        const auto require = [&](bool holds, const std::string& what) {
            if (!holds) description_.fail_at(place, fmt::format("for this, {} has to be {}", variable.name, what));
        };
        require(length || !(variable.sorted || variable.distinct), "an array, or stand in a repeat");
        require(!variable.is_string() || !(variable.sorted || variable.permutation), "a number");
        require(!variable.balanced || (variable.is_string() && variable.alphabet.size() % 2 == 0),
                "a string of pairs, such as [()]");
        if (contains(names, "perm")) count_up_to(id, *length, need, id);
        if (!contains(names, "once")) return;
        require(variable.is_string() && variable.once.find_first_not_of(variable.alphabet) == std::string::npos,
                "a string that has those letters");
        const Polynomial cells = lengths_.contains(id) && repeat_around(id, description_.parts)->is_grid
                                     ? *length * lengths_[id]
                                     : Polynomial::variable(id);
        need(Polynomial::constant(std::ssize(variable.once)) - cells, Rule::at_most);
    }

    void add_tuples(const std::vector<int>& ids, size_t place, const Need& need) {
        Part* lines = repeat_around(ids[0], description_.parts);
        if (lines != nullptr && std::ranges::all_of(ids, [&](int id) { return contains(lines->columns, id); })) {
            return lines->groups.push_back({.columns = ids});
        }
        if (lines != nullptr) description_.fail_at(place, "these have to stand in one repeat");
        for (size_t i = 0; i < ids.size(); ++i) {
            for (size_t j = 0; j < i; ++j)
                need(Polynomial::variable(ids[i]) - Polynomial::variable(ids[j]), Rule::differs);
        }
    }

    void add_graph(const Words& names, const std::vector<int>& ids, size_t place, const Need& need) {
        Part* edges = ids.size() == 3 ? repeat_around(ids[1], description_.parts) : nullptr;
        if (edges == nullptr || edges->kinds.size() > 1 || !contains(edges->columns, ids[2]) || ids[1] == ids[2] ||
            ids[0] >= std::min(ids[1], ids[2]) || variables_[ids[0]].is_array || contains(edges->columns, ids[0])) {
            description_.fail_at(place,
                                 "a graph takes the number of vertices, then the two ends in a repeat: tree(n,u,v)");
        }
        if (edges->groups.empty() || edges->groups.back().vertices != ids[0])
            edges->groups.push_back({.columns = {ids[1], ids[2]}, .vertices = ids[0]});
        Group& graph = edges->groups.back();
        graph.tree |= contains(names, "tree");
        graph.simple |= graph.tree || contains(names, "simple") || contains(names, "distinct");
        graph.connected |= graph.tree || contains(names, "connected");
        const Polynomial n = Polynomial::variable(ids[0]), spanning = n - Polynomial::constant(1);
        for (const int end : graph.columns) count_up_to(end, n, need, ids[1]);
        if (graph.connected) need(spanning - edges->count, Rule::at_most);
        if (graph.simple)
            need(graph.tree ? edges->count - spanning : edges->count + edges->count - n * spanning, Rule::at_most);
    }

    Description& description_;
    std::vector<Variable>& variables_;
    Scanner in_;
    std::string scope_ = "/";  // A path with one step for each repeat around. Empty in the rules.
    std::map<int, Words> scopes_;
    std::map<int, Polynomial> lengths_;  // Of strings in a repeat that have no range.
    std::vector<Relation> relations_;
    std::vector<Rule> needs_;
    std::vector<std::function<void()>> shapes_;
};

}  // namespace

void Description::fail_at(size_t place, const std::string& cause) const {
    const size_t begin = place > 60 ? place - 40 : 0;
    std::string shown = text.substr(std::min(begin, text.size()), 120);
    std::ranges::replace_if(shown, is_space, ' ');
    fail("the input description, column {}: {}\n{}\n{}^", place + 1, cause, shown, std::string(place - begin, ' '));
}

Description parse_description(const std::string& text) {
    Description description{.text = text};
    Parser(description).parse();
    return description;
}

std::string number_text(const Variable& variable, int64_t value) {
    if (variable.decimals == 0) return std::to_string(value);
    std::string digits =
        fmt::format("{:0{}}", value < 0 ? 0 - static_cast<uint64_t>(value) : value, variable.decimals + 1);
    return (value < 0 ? "-" : "") + digits.insert(digits.size() - variable.decimals, ".");
}

}  // namespace judge
