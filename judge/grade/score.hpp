// Turns one solution's results into points.
#pragma once

#include <map>

#include "grade/result.hpp"

namespace judge {

struct Score {
    struct Group {
        std::string name;
        Verdict verdict = Verdict::AC;  // Of its first failure; `unjudged` if a group that it needs has failed.
        double points = 0, most = 0;
    };

    double points = 0, most = 0;
    std::vector<Group> groups;
};

class Scoreboard {
public:
    explicit Scoreboard(const std::vector<TestGroup>& groups);

    void add(const Result& result);

    // False once every group that the test is in is lost.
    bool can_count(const std::string& test) const;

    // Without groups, each test is worth 1, and there is a score only if a checker gave points.
    std::optional<Score> score(const std::vector<Result>& results) const;

private:
    const std::vector<TestGroup>& groups_;
    std::multimap<std::string, size_t> groups_of_;
    std::vector<Verdict> verdicts_;
    std::vector<char> lost_, lacks_needs_;
};

}  // namespace judge
