#include "workflow/listen.hpp"

#include <dlfcn.h>

#include "support/environment.hpp"

namespace judge {

// The server is a module, because its HTTP library brings in OpenSSL, and loading that would make every other command
// start several times slower.
bool listen_for_problems(const fs::path& kit, int port, bool once, const ListenEvents& events, const Context& context) {
    void* module = dlopen(installed("libexec/judge/server.so").c_str(), RTLD_NOW);
    void* entry = module != nullptr ? dlsym(module, "judge_serve") : nullptr;
    if (entry == nullptr) fail("cannot load the HTTP server: {}", dlerror());
    return reinterpret_cast<decltype(&judge_serve)>(entry)(kit, port, once, events, context);
}

}  // namespace judge
