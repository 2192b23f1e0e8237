// Receives problems from the Competitive Companion browser extension, and adds them to a kit.
#pragma once

#include "input/statement/page.hpp"

namespace judge {

// ---- naming.cpp ----

struct ProblemName {
    std::string id;           // Lower-case ASCII letters, digits and underscores. Two problems may come to the same.
    std::string identity;     // The same for all URLs of one problem, and for no other URL.
    bool site_is_known;       // Elsewhere, several problems may share one page.
    bool is_classic = false;  // From HDU or POJ, which take the classic dialect.
};

ProblemName name_problem(const std::string& url, const std::string& title);

// ---- payload.cpp ----

struct Payload {
    std::string title, url;
    ProblemName name;
    bool interactive = false;
    Replacements settings;  // Keys of problem.toml, with their values.
    std::vector<statement::Sample> examples;
    std::string batch;  // Problems sent together share it.
    int64_t batch_size = 1;
};

// Throws an Error, which names the cause, if `json` is not such a document.
Payload parse_payload(const std::string& json);

// ---- import.cpp ----

struct Imported {
    std::string id, title;
    bool is_new = false;
    bool interactive = false;
    size_t new_tests = 0;
};

// A problem that is already there keeps every file as it is, and only gains the samples that it lacks.
Imported import_problem(const Path& kit, const Payload& payload);

// The same, for a source in the `folder` whose tests lie beside it. The id is the source's name.
Imported import_source(const Path& folder, const Payload& payload);

// ---- server.cpp ----

struct ListenEvents {
    std::function<void(int port)> listening;
    std::function<Imported(const Payload&)> received;  // Stores it, or throws an Error.
};

// Serves until it is cancelled or, with `once`, until a whole batch has come. Port 0 takes any free one, and the port
// stays open until the judge exits. Returns false if a problem could not be stored.
bool listen_for_problems(int port, bool once, const ListenEvents& events, const Context& context);

}  // namespace judge
