// The second step of inferring a description: a name for each part of a format, and the tokens seen in it.
#pragma once

#include "input/layout.hpp"

namespace judge {

struct Field {
    std::string name;
    enum Role { single, column, array } role = single;  // A column has one value in each line of a repeat.
    bool is_size = false;
    std::string count;        // Of the array or the repeat that it is in, as written.
    std::string letters;      // The length that it always has, as written.
    int line = 0;             // Neighbours in a line have the same.
    std::vector<Words> seen;  // For each case; for an array, for each line.
};

struct Skeleton {
    std::string format;  // A description up to its bar.
    std::vector<Field> fields;
    size_t cases = 0;  // In all samples.
    bool has_cases = false;
};

Skeleton skeleton_of(const Format& format);

}  // namespace judge
