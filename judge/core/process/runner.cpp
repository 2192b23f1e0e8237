#include "core/process/runner.hpp"

#include "core/process/parallel.hpp"

namespace judge {
namespace {

constexpr size_t ERRORS_HEAD = (16 * KB).count, ERRORS_TAIL = (48 * KB).count;
constexpr int MOST_LAST_READS = 32;  // More than a pipe holds, and an end to a writer that could not be stopped.

// Such as PATH, JAVA_HOME, SystemRoot, PERL5LIB and PYENV_VERSION. Those that change how a program behaves, such as
// PYTHONUNBUFFERED, JAVA_TOOL_OPTIONS and MALLOC_PERTURB_, are not named so.
bool names_a_location(const std::string& name) {
    if (name == "pythonsafepath") return false;
    return ends_with_any(name, {"path", "home", "root", "lib", "dir", "dirs", "prefix", "cache", "_version",
                                "_toolchain", "appdata"}) ||
           is_one_of(name,
                     {"pythonuserbase", "virtual_env", "go111module", "systemdrive", "homedrive", "comspec", "pathext",
                      "temp", "tmp", "userprofile", "programfiles", "programfiles(x86)", "programdata"});
}

// Programs run in other folders than the user's, where a relative entry would mean something else.
bool is_list_of_folders(const std::string& name) {
    return is_one_of(name, {"path", "cpath", "pythonpath", "node_path", "perl5lib", "rubylib"}) ||
           ends_with_any(name, {"_include_path", "library_path"});
}

Words choose_variables() {
    Words kept = {fmt::format("LANG={}", os::platform().locale)};
    for (const std::string& entry : os::variables()) {
        const std::string name = entry.substr(0, entry.find('='));
        if (!names_a_location(lowered(name))) continue;
        kept.push_back(is_list_of_folders(lowered(name)) ? as_variable(name, folders_in_variable(name)) : entry);
    }
    return kept;
}

}  // namespace

const Words& base_environment() {
    static const Words environment = choose_variables();
    return environment;
}

Command Command::with(const Words& more_arguments) const {
    Command longer = *this;
    append(longer.arguments, more_arguments);
    return longer;
}

Command Command::reading(const Paths& paths) const {
    Command wider = *this;
    if (confinement) append(wider.confinement->readable, Words(paths.begin(), paths.end()));
    return wider;
}

Command Command::writing_in(const Path& folder) const {
    Command wider = *this;
    if (!confinement) return wider;
    wider.confinement->writable.push_back(folder);
    std::erase_if(wider.environment, [](const std::string& entry) { return entry.starts_with("TMPDIR="); });
    wider.environment.push_back("TMPDIR=" + folder.string());
    return wider;
}

std::string describe(const Run& run) {
    switch (run.stop) {
        case Stop::cpu: return fmt::format("timed out after {:.1f} s of CPU time", seconds(run.cpu));
        case Stop::wall: return fmt::format("timed out after {:.1f} s", seconds(run.wall));
        case Stop::memory: return fmt::format("ran out of memory at {}", size_text(run.memory));
        case Stop::output: return "wrote too much";
        case Stop::asked: return "did not end by itself";
        case Stop::none: break;
    }
    return run.crash.empty() ? fmt::format("exited with code {}", run.exit_code) : "crashed with " + run.crash;
}

std::optional<Path> find_program(const std::string& name) {
    const bool is_path = Path(name).has_parent_path();
    for (const Path& folder : is_path ? Paths{"."} : folders_in_variable("PATH", "/usr/bin:/bin")) {
        for (const std::string_view suffix : {std::string_view(), os::platform().program_suffix}) {
            const Path path = folder / (name + std::string(suffix));
            if (os::can_run(path)) return absolute_path(path);
        }
    }
    return std::nullopt;
}

void Runner::start(Launch launch) {
    if (is_running_) {  // An exception left the last run behind.
        stop();
        finish();
    }
    throw_if_stopped(stop_);
    if (launch.input < 0) launch.input = nothing_.fd();
    if (launch.errors < 0) launch.errors = errors_.programs_end.get();
    if (launch.output < 0) launch.output = launch.errors;
    supervisor_.start(launch);
    is_running_ = true;
}

bool Runner::read_errors() {
    Chunk buffer;
    const std::string_view bytes = errors_.read(buffer), early = bytes.substr(0, ERRORS_HEAD - errors_head_.size());
    errors_head_ += early;
    errors_tail_ += bytes.substr(early.size());
    if (errors_tail_.size() > 2 * ERRORS_TAIL) errors_tail_.replace(0, errors_tail_.size() - ERRORS_TAIL, "\n[...]\n");
    return !bytes.empty();
}

Run Runner::finish() {
    is_running_ = false;
    Run run = supervisor_.finish();
    for (int reads = 0; reads < MOST_LAST_READS && read_errors();) ++reads;
    run.errors = supervisor_.readable(std::exchange(errors_head_, {}) + std::exchange(errors_tail_, {}));
    return run;
}

Run Runner::run(const Launch& launch) {
    start(launch);
    {
        const std::stop_callback on_stop(stop_, [this] { stop(); });
        for (std::array<Event, 2> events; !events[0].has_come;) {
            events = {ended(), has_errors()};
            wait_for_any(events, 1h);
            if (events[1].has_come) read_errors();
        }
    }
    Run run = finish();
    if (run.stop == Stop::asked) throw Cancelled();
    return run;
}

void in_parallel(int jobs, uint64_t count, const std::function<void(Tasks&, int)>& work) {
    Tasks tasks(count);
    std::exception_ptr failure;
    std::once_flag first;
    const auto guarded = [&](int thread) {
        try {
            work(tasks, thread);
        } catch (...) {
            tasks.end();
            std::call_once(first, [&] { failure = std::current_exception(); });
        }
    };
    {
        std::vector<std::jthread> threads;
        for (int i = 1; i < jobs && static_cast<uint64_t>(i) < count; ++i) threads.emplace_back(guarded, i);
        if (count > 0) guarded(0);
    }
    if (failure) std::rethrow_exception(failure);
}

void for_each_in_parallel(int jobs, uint64_t count, const std::function<void(size_t)>& work) {
    in_parallel(jobs, count, [&](Tasks& tasks, int) {
        for (uint64_t i = 0; tasks.take(i);) work(i);
    });
}

}  // namespace judge
