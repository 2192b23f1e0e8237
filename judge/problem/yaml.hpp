// Reading YAML so that every fault names its file and line.
#pragma once

#include <yaml-cpp/yaml.h>

#include "problem/decode.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace judge {

// A node, or the absence of one.
class Yaml {
public:
    Yaml() = default;

    // A map. A file that does not exist is an empty one.
    static Yaml read(const Path& file, const std::map<std::string, std::string>& replacements = {}) try {
        std::string text = is_file(file) ? open_as_text(file).text() : "";
        for (const auto& [from, to] : replacements) text = replaced(text, from, to);
        Yaml root(shown(file), YAML::Load(text));
        root.entries();
        return root;
    } catch (const YAML::Exception& error) {
        judge::fail("{}:{}: {}", shown(file), error.mark.line + 1, error.msg);
    }

    explicit operator bool() const { return node_ && !node_->IsNull(); }
    bool is_map() const { return *this && node_->IsMap(); }
    std::string place() const { return *this ? fmt::format("{}:{}", file_, node_->Mark().line + 1) : file_; }
    [[noreturn]] void fail(std::string_view cause) const { judge::fail("{}: {}", place(), cause); }

    std::vector<std::pair<std::string, Yaml>> entries() const {
        if (!*this) return {};
        if (!is_map()) fail("expected lines of key: value");
        std::vector<std::pair<std::string, Yaml>> all;
        for (const auto& entry : *node_) all.emplace_back(entry.first.Scalar(), Yaml(file_, entry.second));
        return all;
    }

    Yaml operator[](std::string_view key) const {
        for (const auto& [name, value] : entries()) {
            if (name == key) return value;
        }
        return {file_, YAML::Node()};
    }

    std::string text(const std::string& fallback = "") const {
        if (*this && !node_->IsScalar()) fail("expected a single value");
        return *this ? node_->Scalar() : fallback;
    }

    // From a list, or from one string with blanks.
    Words words() const {
        if (!*this || !node_->IsSequence())
            return split_words(replaced(replaced(replaced(text(), "\\", "\\\\"), "'", "\\'"), "\"", "\\\""));
        Words all;
        for (const YAML::Node& item : *node_) all.push_back(Yaml(file_, item).text());
        return all;
    }

    double number_in(const std::string& word) const {
        const std::optional<double> number = parse_number<double>(word.substr(word.starts_with('+') ? 1 : 0));
        if (!number) fail(fmt::format("expected a number, found \"{}\"", word));
        return *number;
    }

    double number(double fallback) const { return *this ? number_in(text()) : fallback; }

private:
    Yaml(std::string file, const YAML::Node& node)
        : file_(std::move(file)), node_(std::make_shared<const YAML::Node>(node)) {}

    std::string file_;
    std::shared_ptr<const YAML::Node> node_;  // Assigning to a Node itself would change the document.
};

}  // namespace judge
