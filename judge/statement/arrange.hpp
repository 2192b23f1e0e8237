// Lays the outline out in lines and repeats, so that the samples fit it.
#pragma once

#include <stop_token>

#include "statement/outline.hpp"
#include "statement/page.hpp"

namespace judge::statement {

// One value of the input.
struct Field : Mention {
    bool is_array = false, has_blanks = false;
    bool is_in_list = false;  // It is an array, or stands in a repeat other than that of the cases.
    std::string rows;         // The count of the repeat that it stands in.
    size_t line = 0;
    Words values;  // In the samples.
};

struct Arrangement {
    std::string format;  // The part of a description before its bar.
    std::vector<Field> fields;
    Words guesses;
    std::vector<size_t> lines_read;  // Of each sample, without the blank ones.
};

// The one that departs least from the outline. Nothing if none was found.
std::optional<Arrangement> arrange(const Outline& outline, const std::vector<Sample>& samples,
                                   const std::stop_token& stop);

}  // namespace judge::statement
