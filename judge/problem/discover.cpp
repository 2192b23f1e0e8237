#include "problem/discover.hpp"

#include <unistd.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "problem/language.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace judge {
namespace {

constexpr int ANY_DEPTH = 32;  // Ends a loop of symbolic links.

struct Listing {
    std::multimap<std::string, std::string> files;  // By their names in lower case.
    Words folders;
};

Listing list(const fs::path& folder) {
    Listing listing;
    std::error_code error;
    const fs::directory_iterator entries(folder, error);
    if (error) fail_system(shown(folder), "read", error.value());
    for (const fs::directory_entry& entry : entries) {
        const std::string name = entry.path().filename();
        if (name.starts_with('.')) continue;
        if (entry.is_directory(error)) {
            listing.folders.push_back(name);
        } else {
            listing.files.emplace(lowered(name), name);
        }
    }
    return listing;
}

// The names that the answer to `name` may have, best first; none if it is not named like an input. A bare input.txt
// counts only if it was `asked_for`: beside it, output.txt is as likely to be a solution's own output.
Words answer_names(const std::string& name, bool asked_for) {
    const bool is_txt = name.ends_with(".txt");
    const std::string stem = name.substr(0, name.size() - (is_txt ? 4 : 0));
    const std::string body = stem.substr(0, stem.find_last_not_of("0123456789_-.") + 1);
    const std::string number = stem.substr(body.size());
    const bool is_long = body.ends_with("input");
    if (!is_long && !body.ends_with("in")) return {};
    const std::string prefix = body.substr(0, body.size() - (is_long ? 5 : 2));
    const bool is_extension = prefix.ends_with('.') && !is_long;
    const bool is_word = is_txt && (prefix.empty() || !is_letter(prefix.back()));
    if (!is_extension && !(is_word && (asked_for || !(prefix + number).empty()))) return {};
    Words names;
    for (const char* word : {"ans", "answer", "out", "output"}) {
        names.push_back(prefix + word + name.substr(body.size()));
    }
    return names;
}

std::optional<Test> as_test(const fs::path& folder, const Listing& listing, const std::string& name, bool asked_for) {
    const std::string lower = lowered(name);
    Words answers = answer_names(lower, asked_for);
    const bool named_like_input = !answers.empty();
    answers.push_back(lower + ".a");
    if (asked_for && !named_like_input) {
        for (const char* extension : {".ans", ".out"}) {
            const std::string sibling = fs::path(lower).replace_extension(extension);
            if (sibling != lower) answers.push_back(sibling);
        }
    }
    const bool drop_extension = lower.ends_with(".in") || lower.ends_with(".txt");
    Test test{drop_extension ? name.substr(0, name.rfind('.')) : name, folder / name, {}};
    for (const std::string& answer : answers) {
        const auto [first, end] = listing.files.equal_range(answer);
        if (first == end) continue;
        // Where A.in and a.in both exist, each takes the answer that is spelled like it.
        const auto alike =
            std::find_if(first, end, [&](const auto& file) { return file.second.starts_with(test.name); });
        test.answer = folder / (alike != end ? alike : first)->second;
        return test;
    }
    return named_like_input || asked_for ? std::optional(test) : std::nullopt;
}

// A folder with sources of its own belongs to another problem, and `strays` leaves it out.
void collect(const fs::path& folder, const std::string& label, int depth, bool strays, std::vector<Test>& tests) {
    const Listing listing = list(folder);
    const auto is_source = [](const auto& file) { return language_of(file.first) != nullptr; };
    if (strays && !label.empty() && std::ranges::any_of(listing.files, is_source)) return;
    for (const auto& [lower, name] : listing.files) {
        if (std::optional<Test> test = as_test(folder, listing, name, false)) {
            test->name.insert(0, label);
            tests.push_back(std::move(*test));
        }
    }
    for (const std::string& name : listing.folders) {
        const bool locked = strays && access((folder / name).c_str(), R_OK | X_OK) != 0;
        if (depth > 0 && !locked) collect(folder / name, label + name + "/", depth - 1, strays, tests);
    }
}

std::vector<Test> tests_below(const fs::path& folder, const std::string& label, int depth, bool strays = false) {
    std::vector<Test> tests;
    collect(folder, label, depth, strays, tests);
    std::ranges::sort(tests, natural_less, &Test::name);
    return tests;
}

// a1 and a_input0 are named after a, and ab is not; p1_2 is named after p1, and p12 is not.
bool is_named_after(const std::string& name, const std::string& stem) {
    if (stem.empty() || !lowered(name).starts_with(lowered(stem))) return false;
    const char next = name[stem.size()];
    return !is_letter(next) && !(is_digit(next) && is_digit(stem.back()));
}

}  // namespace

Found tests_in(const std::vector<fs::path>& places) {
    Found found;
    Words names;
    std::map<fs::path, Listing> listings;
    for (const fs::path& place : places) {
        names.push_back(shown(place));
        if (is_folder(place)) {
            append(found.tests, tests_below(place, places.size() > 1 ? shown(place) + "/" : "", ANY_DEPTH));
            continue;
        }
        if (!is_file(place)) fail("{}: no such test file or folder", shown(place));
        const fs::path folder = absolute_path(place).parent_path();
        if (!listings.contains(folder)) listings[folder] = list(folder);
        found.tests.push_back(*as_test(folder, listings[folder], place.filename(), true));
    }
    // `tests/*` names the answers too.
    std::set<fs::path> answers;
    for (const Test& test : found.tests) answers.insert(test.answer);
    std::erase_if(found.tests, [&](const Test& test) { return answers.contains(test.input); });
    found.looked_in = joined(names, ", ");
    return found;
}

Found tests_near(const fs::path& source) {
    const fs::path home = absolute_path(source).parent_path();
    const std::string stem = source.stem();
    Found found{{}, fmt::format("test/, tests/, data/, samples/ or beside the source, in {}", home.string()), {}};
    Words folders = list(home).folders;
    std::ranges::sort(folders, natural_less);
    std::vector<fs::path> usual, own;
    for (const std::string& name : folders) {
        if (std::set<std::string>{"test", "tests", "data", "samples"}.contains(lowered(name))) usual.push_back(name);
        if (lowered(name) == lowered(stem)) own.push_back(name);
    }
    for (const fs::path& name : usual) {
        append(found.tests, tests_below(home / name, usual.size() > 1 ? name.string() + "/" : "", ANY_DEPTH));
    }
    if (!found.tests.empty()) {
        found.new_test_prefix = home / usual[0] / "";
        return found;
    }

    const std::vector<Test> beside = tests_below(home, "", 0);
    std::ranges::copy_if(beside, std::back_inserter(found.tests),
                         [&](const Test& test) { return is_named_after(test.name, stem); });
    for (const fs::path& name : own) append(found.tests, tests_below(home / name, name.string() + "/", ANY_DEPTH));
    found.new_test_prefix = home / (stem + "-");
    if (!found.tests.empty()) return found;

    const bool is_kit = is_folder(home / "problems");  // The tests below it are its problems' own.
    found.tests = beside.empty() && !is_kit ? tests_below(home, "", 2, true) : beside;
    if (!found.tests.empty()) {
        found.new_test_prefix = found.tests[0].input.parent_path() / "";
    } else if (!usual.empty()) {
        found.new_test_prefix = home / usual[0] / "";
    }
    return found;
}

}  // namespace judge
