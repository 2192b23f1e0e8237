#include "stress/legality.hpp"

#include "input/language/read.hpp"

namespace judge {
namespace {

// "line 1: x = 9, but x <= 7" becomes a question to the statement.
std::string question_on(const std::string& fault, std::string_view others) {
    const size_t colon = fault.find(": "), but = std::min(fault.find(", but "), fault.size());
    const std::string line = fault.substr(0, colon), what = fault.substr(colon + 2, but - colon - 2);
    return fmt::format("whether the statement allows that {} on {}, {}", what, line, others);
}

Legality by_page(const std::string& input, const StressSetup& setup) {
    if (const std::optional<std::string> fault = fault_in(input, *setup.maker.description)) {
        if (!setup.maker.is_description_doubtful) return {.kind = Legality::illegal};
        return {.kind = Legality::doubtful,
                .distance = setup.doubts.size() + 1,
                .check = question_on(*fault, "against what was read from the page")};
    }
    Legality legality;
    size_t count = 0;
    for (const auto& [question, safe, is_bound] : setup.doubts) {
        if (safe && !fault_in(input, *safe)) continue;
        legality.kind = Legality::doubtful;
        legality.distance += safe ? 1 : 0;
        if (count++ == 0) legality.check = question;
    }
    if (count > 1) legality.check += fmt::format("; `judge describe` lists {} more", count - 1);
    return legality;
}

// The strongest rule that it breaks tells more than a bound that it passes.
Legality by_examples(const std::string& input, const std::vector<Variant>& variants) {
    const size_t nearest = nearest_variant(input, variants);
    Legality legality{.kind = Legality::doubtful,
                      .distance = std::min(nearest, std::max<size_t>(variants.size(), 1) - 1),
                      .check = "whether the input keeps the statement's bounds, and all that it guarantees"};
    if (nearest == 0) return legality;
    legality.check = question_on(*fault_in(input, variants[0].description), "unlike any sample");
    for (size_t i = 1; i < variants.size() && nearest < variants.size(); ++i) {
        if (const auto fault = variants[i].rule ? fault_in(input, *variants[i].rule) : std::nullopt)
            legality.check = question_on(*fault, "though every sample keeps " + variants[i].dropped);
    }
    return legality;
}

}  // namespace

Legality legality_of(const std::string& input, const StressSetup& setup) {
    if (setup.is_validated) return {};
    return setup.maker.description ? by_page(input, setup) : by_examples(input, setup.variants);
}

Legality legality_of_new(const std::string& input, const StressSetup& setup) {
    const bool may_be_illegal =
        setup.maker.generator && setup.maker.is_description_doubtful && fault_in(input, *setup.maker.description);
    return may_be_illegal || !setup.maker.generator ? legality_of(input, setup) : Legality{};
}

bool is_within_known_bounds(const std::string& input, const StressSetup& setup) {
    const auto is_passed = [&](const PageDoubt& doubt) {
        return doubt.is_bound &&
               (doubt.safe ? fault_in(input, *doubt.safe).has_value() : !is_like_examples(input, setup));
    };
    return setup.is_validated || setup.maker.generator ||
           (std::ranges::none_of(setup.doubts, is_passed) && nearest_variant(input, setup.variants) == 0);
}

size_t longest_number_in(const std::string& text) {
    size_t longest = 0, digits = 0;
    for (const char c : text) longest = std::max(longest, digits = is_digit(c) ? digits + 1 : 0);
    return longest;
}

bool is_like_examples(const std::string& input, const StressSetup& setup) {
    size_t bytes = 0, digits = 2;
    for (const std::string& example : setup.examples) {
        bytes = std::max(bytes, example.size());
        digits = std::max(digits, longest_number_in(example));
    }
    return input.size() <= 4 * bytes + 100 && longest_number_in(input) <= digits;
}

}  // namespace judge
