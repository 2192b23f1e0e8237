#include "problem/discover.hpp"

#include <set>

#include "problem/cph.hpp"
#include "problem/pairing.hpp"
#include "support/error.hpp"

namespace judge {
namespace {

// A look into folders that are not meant for tests stays short.
constexpr int STRAY_DEPTH = 2;
constexpr size_t MOST_STRAY_FOLDERS = 500;

void add(Found& to, const Found& more) {
    append(to.tests, more.tests);
    append(to.left_out, more.left_out);
}

// Collects tests from folders. It enters each once, whatever links lead there.
class Walk {
public:
    // A folder of tests, to any depth.
    Found all_below(const Path& folder, const std::string& label) {
        Found found;
        if (!enter(folder)) return found;
        const Listing listing(folder);
        pair_files(listing, label, false, found);
        add_mirrored(listing, label, found);
        Words folders = listing.folders;  // A folder is better known by its own name than by a link's.
        std::stable_partition(folders.begin(), folders.end(),
                              [&](auto& name) { return !fs::is_symlink(folder / name); });
        for (const std::string& name : folders) add(found, all_below(folder / name, label + name + "/"));
        return found;
    }

    // Any other folders. One with sources of its own belongs to another problem.
    Found strays_below(const Listing& parent, const std::string& label, int depth = STRAY_DEPTH) {
        Found found;
        add_mirrored(parent, label, found);
        for (const std::string& name : parent.folders) {
            if (depth == 0 || ++strays_ > MOST_STRAY_FOLDERS || !enter(parent.folder / name)) continue;
            try {
                const Listing listing(parent.folder / name);
                if (!listing.sources.empty()) continue;
                pair_files(listing, label + name + "/", true, found);
                add(found, strays_below(listing, label + name + "/", depth - 1));
            } catch (const Error&) {  // A folder that is locked is someone else's.
            }
        }
        return found;
    }

private:
    // Inputs in in/, and their answers in out/.
    void add_mirrored(const Listing& parent, const std::string& label, Found& found) {
        const auto in = std::ranges::find_if(parent.folders, is_input_folder);
        const auto out = std::ranges::find_if(parent.folders, is_answer_folder);
        if (in == parent.folders.end() || out == parent.folders.end()) return;
        const Listing inputs(parent.folder / *in), answers(parent.folder / *out);
        const bool is_flat = inputs.folders.empty() && answers.folders.empty();
        if (is_flat && enter(inputs.folder) && enter(answers.folder)) pair_folders(inputs, answers, label, found);
    }

    bool enter(const Path& folder) {
        const Path real = real_path(folder);
        const bool leads_up = absolute_path(folder).parent_path().lies_in(real);
        return !leads_up && entered_.insert(real).second;
    }

    std::set<Path> entered_;
    size_t strays_ = 0;
};

Found sorted(Found found) {
    std::ranges::sort(found.tests, natural_less, &Test::name);
    return found;
}

// To name in/ is to mean the answers in the out/ beside it too.
Found tests_in_folder(const Path& folder, const std::string& label) {
    Found found = Walk().all_below(folder, label);
    const Path whole = absolute_path(folder);
    const auto has_answer = [](const Test& test) { return !test.answer.empty(); };
    if (!is_input_folder(whole.filename()) || std::ranges::any_of(found.tests, has_answer)) return found;
    const Listing inputs(whole), parent(whole.parent_path());
    const auto out = std::ranges::find_if(parent.folders, is_answer_folder);
    if (out == parent.folders.end() || !inputs.folders.empty()) return found;
    found = {};
    pair_folders(inputs, Listing(parent.folder / *out), label, found);
    return found;
}

// a1, a_input0 and input_a are named after a, and ab is not; p1_2 is named after p1, and p12 is not.
bool is_named_after(std::string_view name, const std::string& stem) {
    for (const std::string_view word : {"input_", "in_", "output_", "out_"}) {
        if (name.starts_with(word) && !is_digit(stem[0]) && !stem.starts_with(word)) name.remove_prefix(word.size());
    }
    if (!name.starts_with(stem)) return false;
    const char next = name.size() > stem.size() ? name[stem.size()] : '\0';
    return !is_letter(next) && !(is_digit(next) && is_digit(stem.back()));
}

// The sources of one folder, and whose tests are whose.
class Owners {
public:
    Owners(const Listing& home, const Path& source) : home_(home.folder), own_(lowered(source.stem())) {
        Words owners = home.sources;  // A folder X.tests is X's, even when X is gone.
        std::ranges::copy_if(home.folders, std::back_inserter(owners),
                             [](auto& name) { return name.ends_with(".tests"); });
        for (const Path name : owners) {
            const std::string stem = lowered(name.stem());
            const bool is_common_word = is_one_of(
                stem, {"test", "tests", "data", "sample", "samples", "in", "input", "gen", "brute", "stress", "seed"});
            if (stem != own_ && !is_common_word) others_.emplace(stem, name);
        }
    }

    bool is_named_after_ours(const Path& file) const { return fits(file, own_); }

    // The other source that a file is named after, if its name fits better than ours.
    std::optional<std::string> other_owner(const Path& file) const {
        std::optional<std::string> owner;
        size_t longest = is_named_after_ours(file) ? own_.size() : 0;
        for (const auto& [stem, name] : others_) {
            if (stem.size() <= longest || !fits(file, stem)) continue;
            owner = name;
            longest = stem.size();
        }
        return owner;
    }

    // Drops the tests of other sources. They are named as left out, unless all names leave no doubt.
    Found without_others(Found all) const {
        const auto is_others = [&](const Test& test) { return other_owner(test.input).has_value(); };
        std::vector<Test> others;
        std::ranges::copy_if(all.tests, std::back_inserter(others), is_others);
        std::erase_if(all.tests, is_others);
        const bool all_named = !all.tests.empty() && std::ranges::all_of(all.tests, [&](auto& test) {
            return is_named_after_ours(test.input);
        });
        std::erase_if(all.left_out, [&](const LeftOut& left) { return other_owner(left.file).has_value(); });
        for (const Test& test : others) {
            if (all_named && !is_named_after_ours(test.input)) continue;
            all.left_out.push_back({test.input, "is named after " + *other_owner(test.input)});
        }
        return sorted(std::move(all));
    }

private:
    bool fits(const Path& file, const std::string& stem) const {
        const std::string path = lowered(file.string().substr(home_.string().size()));
        const auto parts = split(path, '/');
        return std::ranges::any_of(parts, [&](std::string_view part) { return is_named_after(part, stem); });
    }

    Path home_;
    std::string own_;
    std::map<std::string, std::string> others_;  // File names by their stems in lower case.
};

// The places near a source, best first.
enum Rank { IN_TEST_FOLDERS, NAMED_AFTER_IT, BESIDE_IT, IN_OTHER_FOLDERS, RANKS };

std::array<Found, RANKS> candidates_near(const Listing& home, const Words& test_folders, const Owners& owners,
                                         const std::string& stem, Walk& walk) {
    std::array<Found, RANKS> places;
    for (const std::string& name : test_folders) {
        add(places[IN_TEST_FOLDERS], walk.all_below(home.folder / name, test_folders.size() > 1 ? name + "/" : ""));
    }
    for (const std::string& name : home.folders) {
        if (lowered(name) == lowered(stem)) add(places[NAMED_AFTER_IT], walk.all_below(home.folder / name, name + "/"));
    }
    Found beside;
    pair_files(home, "", true, beside);
    places[BESIDE_IT].left_out = beside.left_out;
    for (const Test& test : beside.tests) {
        const bool is_named = owners.is_named_after_ours(test.input) || owners.other_owner(test.input);
        places[is_named ? NAMED_AFTER_IT : BESIDE_IT].tests.push_back(test);
    }
    const bool is_kit = contains(home.folders, "problems");  // The tests below it are its problems' own.
    if (!is_kit) places[IN_OTHER_FOLDERS] = walk.strays_below(home, "");
    return places;
}

}  // namespace

Found tests_in(const Paths& places) {
    Found found;
    Words names;
    std::map<Path, Listing> listings;
    for (const Path& place : places) {
        names.push_back(shown(place));
        if (is_folder(place)) {
            add(found, sorted(tests_in_folder(place, places.size() > 1 ? shown(place) + "/" : "")));
            continue;
        }
        if (!is_file(place)) fail("{}: no such test file or folder", shown(place));
        const Path folder = absolute_path(place).parent_path();
        if (language_of(place) != nullptr || (looks_like_source(place) && !has_name_of_input(place)))
            fail("{} is a source, not a test; to judge many sources, use `judge rank`", shown(place));
        Test test = test_named(listings.try_emplace(folder, folder).first->second, place.filename());
        if (is_archive(place) && test.answer.empty()) fail("{} is an archive; unpack it first", shown(place));
        found.tests.push_back(std::move(test));
    }
    // `tests/*` names the answers too.
    std::set<Path> answers;
    for (const Test& test : found.tests) answers.insert(test.answer);
    std::erase_if(found.tests, [&](const Test& test) { return answers.contains(test.input); });
    found.looked_in = joined(names, ", ");
    return found;
}

Found tests_near(const Path& source) {
    const Listing home(absolute_path(source).parent_path());
    const Owners owners(home, source);
    const std::string stem = source.stem();
    Words test_folders = home.folders;
    std::erase_if(test_folders, [](auto& name) {
        return !is_one_of(lowered(name), {"test", "tests", "data", "samples"});
    });

    // The best place that has a test gives them all. What the others hold is named, unless it is another source's.
    Found found{.looked_in = "test/, tests/, data/, samples/ or beside the source, in " + home.folder.string()};
    found.own_folder = home.folder / (stem + ".tests") / "";
    Walk walk;
    Found own = is_folder(found.own_folder) ? sorted(walk.all_below(found.own_folder, "")) : Found{};
    append(own.tests, cph_tests(absolute_path(source)));
    std::vector<LeftOut> others;
    for (const Found& all : candidates_near(home, test_folders, owners, stem, walk)) {
        const Found place = owners.without_others(all);
        append(place.tests.empty() ? others : found.left_out, place.left_out);
        if (found.tests.empty()) {
            found.tests = place.tests;
            continue;
        }
        for (const Test& test : place.tests) found.left_out.push_back({test.input, "is run only if you name it"});
    }
    for (const LeftOut& left : others) {
        const bool is_unrelated = owners.other_owner(left.file) && !owners.is_named_after_ours(left.file);
        if ((found.tests.empty() && own.tests.empty()) || !is_unrelated) found.left_out.push_back(left);
    }

    // A new test joins the others. It gets the source's name, unless they do without.
    const auto unnamed =
        std::ranges::find_if(found.tests, [&](auto& t) { return !owners.is_named_after_ours(t.input); });
    const Path first = found.tests.empty() ? "" : found.tests[0].input.lexically_relative(home.folder);
    const bool in_test_folder = first.empty() ? !test_folders.empty() : contains(test_folders, *first.begin());
    const Path folder = in_test_folder ? Path(test_folders[0]) : first.parent_path();
    found.new_test_prefix = home.folder / folder / (unnamed != found.tests.end() ? "" : stem + "-");
    add(found, own);
    return found;
}

}  // namespace judge
