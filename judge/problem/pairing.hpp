// Which files of one folder are inputs, and which answer goes with each.
#pragma once

#include <map>

#include "problem/discover.hpp"

namespace judge {

// A folder's entries, without the hidden ones.
struct Listing {
    explicit Listing(fs::path path);

    fs::path folder;
    std::multimap<std::string, std::string> files;  // By their names in lower case.
    Words folders, sources;
};

// Adds the folder's tests to `found`, with `label` before their names. Near a solution, a bare input.txt is left out:
// the output.txt beside it is as likely to be that solution's own.
void pair_files(const Listing& listing, const std::string& label, bool near_solution, Found& found);

// A file that the user named is an input, whatever it is called.
Test test_named(const Listing& listing, const std::string& name);

bool is_archive(const fs::path& file);

}  // namespace judge
