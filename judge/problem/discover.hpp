// Finds inputs and pairs them with their answers, under the names that contest tools give them.
#pragma once

#include <vector>

#include "support/file.hpp"

namespace judge {

struct Test {
    std::string name;
    fs::path input;
    fs::path answer;  // Empty if there is none.
};

struct Found {
    std::vector<Test> tests;   // In natural order.
    std::string looked_in;     // For the message when there are none.
    fs::path new_test_prefix;  // A test whose path starts so would be found too, and would hide no other.
};

// Each place is an input file, or a folder that is searched to any depth.
Found tests_in(const std::vector<fs::path>& places);

// In test/, tests/, data/ and samples/ beside the source, or else beside it.
Found tests_near(const fs::path& source);

}  // namespace judge
