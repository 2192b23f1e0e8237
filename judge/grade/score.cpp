#include "grade/score.hpp"

#include <cmath>

namespace judge {
namespace {

double points_for(const Result& result, double worth) {
    if (!result.points) return result.verdict == Verdict::AC && std::isfinite(worth) ? worth : 0;
    return result.points->is_share ? result.points->amount * worth : result.points->amount;
}

}  // namespace

Scoreboard::Scoreboard(const std::vector<TestGroup>& groups)
    : groups_(groups), verdicts_(groups.size(), Verdict::AC), lost_(groups.size()), lacks_needs_(groups.size()) {
    for (size_t i = 0; i < groups.size(); ++i) {
        for (const TestGroup::Member& member : groups[i].members) groups_of_.emplace(member.test, i);
    }
}

void Scoreboard::add(const Result& result) {
    const bool earns_some = result.points && result.points->amount > 0;
    for (auto [at, end] = groups_of_.equal_range(result.test.name); at != end; ++at) {
        if (verdicts_[at->second] == Verdict::AC) verdicts_[at->second] = result.verdict;
        const TestGroup& group = groups_[at->second];
        if (result.verdict != Verdict::AC && !earns_some &&
            (group.scoring == TestGroup::lowest || group.ends_at_failure))
            lost_[at->second] = 1;
    }
    for (size_t i = 0; result.verdict != Verdict::AC && i < groups_.size(); ++i) {  // A group needs only earlier ones.
        for (size_t j = 0; j < i; ++j) {
            if ((verdicts_[j] != Verdict::AC || lacks_needs_[j] != 0) && contains(groups_[i].needs, groups_[j].name))
                lacks_needs_[i] = 1;
        }
    }
}

bool Scoreboard::can_count(const std::string& test) const {
    const auto [first, end] = groups_of_.equal_range(test);
    return first == end || std::any_of(first, end, [&](auto& entry) {
               return lost_[entry.second] == 0 && lacks_needs_[entry.second] == 0;
           });
}

std::optional<Score> Scoreboard::score(const std::vector<Result>& results) const {
    Score total;
    if (groups_.empty()) {
        if (std::ranges::none_of(results, [](const Result& result) { return result.points.has_value(); }))
            return std::nullopt;
        for (const Result& result : results) {
            total.points += points_for(result, 1);
            total.most += std::max(1.0, points_for(result, 1));
        }
        return total;
    }
    std::map<std::string, const Result*> by_name;
    for (const Result& result : results) by_name[result.test.name] = &result;
    for (size_t i = 0; i < groups_.size(); ++i) {
        const TestGroup& group = groups_[i];
        std::vector<double> earned;
        bool has_ended = lacks_needs_[i] != 0;
        for (const auto& [test, worth] : group.members) {
            const Result* result = has_ended || !by_name.contains(test) ? nullptr : by_name[test];
            earned.push_back(result != nullptr ? points_for(*result, worth) : 0);
            has_ended |= group.ends_at_failure && (result == nullptr || result->verdict != Verdict::AC);
        }
        const double points = std::min(group.points, combined(group.scoring, earned));
        total.groups.push_back({.name = group.name,
                                .verdict = lacks_needs_[i] != 0 ? Verdict::unjudged : verdicts_[i],
                                .points = std::round(points * 1e9) / 1e9,
                                .most = group.points});
        total.points += total.groups.back().points;
        total.most += group.points;
    }
    return total;
}

}  // namespace judge
