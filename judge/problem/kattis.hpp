// What the readers of a Kattis package share: https://www.kattis.com/problem-package-format/
#pragma once

#include "problem/package.hpp"
#include "problem/yaml.hpp"

namespace judge {

struct KattisPackage {
    Problem problem;
    Yaml yaml;
    bool is_legacy = true, is_scoring = false, has_checker = false;
    Words type;  // The words of `type` and of `validation`.
    Replacements constants;
    bool skips_validators = false;
    std::shared_ptr<const VerdictTree> tree;  // Of a legacy package.
};

// In order, without those that the format ignores.
Paths package_entries(const Path& folder);

void read_kattis_data(KattisPackage& package);
void read_kattis_submissions(KattisPackage& package);

}  // namespace judge
