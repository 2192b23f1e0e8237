#include "problem/naming.hpp"

#include <array>
#include <regex>

#include "support/text.hpp"

namespace judge {
namespace {

constexpr size_t LONGEST_ID = 32, LONGEST_URL = 500;

// A pattern for the URL, in lower case, and the id that it gives.
constexpr std::array<std::pair<const char*, const char*>, 14> SITES = {{
    {R"(hdu\.edu\.cn/.*cid=(\d+).*pid=(\d+))", "hdu$1_$2"},
    {R"(hdu\.edu\.cn/.*pid=(\d+).*cid=(\d+))", "hdu$2_$1"},
    {R"(hdu\.edu\.cn/.*pid=(\d+))", "hdu$1"},
    {R"(atcoder\.jp/.*/tasks/(\w+))", "$1"},
    {R"(codeforces\.\w+/(?:.*/)?(?:contest|gym)/(\d+)/problem/([a-z]\w*))", "cf$1$2"},
    {R"(codeforces\.\w+/problemset/problem/(\d+)/([a-z]\w*))", "cf$1$2"},
    {R"(luogu\.[\w.]+/problem/(\w+))", "$1"},
    {R"(kattis\.com/(?:.*/)?problems/([\w.]+))", "$1"},
    {R"(timus\.ru/.*space=1&num=(\d+))", "timus$1"},
    {R"(usaco\.org/.*cpid=(\d+))", "usaco$1"},
    {R"(poj\.org/problem\?id=(\d+))", "poj$1"},
    {R"(cses\.fi/problemset/task/(\d+))", "cses$1"},
    {R"(vjudge\.[\w.]+/problem/(\w+)-(\w+))", "$1$2"},
    {R"(vjudge\.[\w.]+/contest/(\d+)#problem/(\w+))", "vj$1$2"},
}};

std::string slug(const std::string& text) {
    std::string id;
    for (const char c : lowered(text)) {
        if (is_letter(c) || is_digit(c)) {
            id += c;
        } else if (!id.empty() && id.back() != '_') {
            id += '_';
        }
    }
    id.resize(std::min(id.size(), LONGEST_ID));
    return id.substr(0, id.find_last_not_of('_') + 1);
}

}  // namespace

ProblemName name_problem(const std::string& url, const std::string& title) {
    const std::string address = lowered(url.substr(0, LONGEST_URL));
    std::smatch match;
    for (const auto& [pattern, format] : SITES) {
        if (!std::regex_search(address, match, std::regex(pattern))) continue;
        const std::string id = slug(match.format(format));
        if (!id.empty()) return {id, id.size() < LONGEST_ID - 1};
    }
    // Elsewhere: the site and the last number in the address, or else the title, or else the site alone.
    if (std::regex_search(
            address, match,
            std::regex(R"(://(?:www\.|acm\.|oj\.)?([a-z][a-z0-9]*)[^/]*/(?:.*\D)?(\d+)(?:/([a-z]))?/?$)"))) {
        return {slug(match.format("$1$2$3")), false};
    }
    if (const std::string id = slug(title); id.size() >= 3) return {id, false};
    const bool has_site = std::regex_search(address, match, std::regex(R"(://(?:www\.)?([a-z][a-z0-9]*))"));
    return {slug((has_site ? match.str(1) : "problem") + '_' + slug(title)), false};
}

}  // namespace judge
