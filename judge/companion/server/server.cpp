#include <map>
#include <mutex>
#include <thread>

#include <httplib.h>

#include "companion/server/server.hpp"
#include "support/text.hpp"

namespace judge {
namespace {

using namespace std::chrono_literals;

constexpr const char* LOOPBACK = "127.0.0.1";
constexpr size_t LARGEST_BODY = (64 * MB).count;

struct Refusal {
    int status;
    std::string cause;
};

// Any web page can post to localhost. A browser then names the page in Origin, and sends no JSON without asking first.
void require_extension(const httplib::Request& request) {
    const std::string origin = lowered(request.get_header_value("Origin"));
    if (origin.starts_with("http:") || origin.starts_with("https:") || origin == "null") {
        throw Refusal{403, "it came from a web page: " + origin};
    }
    const std::string type = lowered(request.get_header_value("Content-Type"));
    if (trimmed(std::string_view(type).substr(0, type.find(';'))) != "application/json") {
        throw Refusal{415, "its Content-Type must be application/json"};
    }
}

// An oversized body is read to its end and dropped, or the sender would see a broken connection instead of the reason.
std::string read_body(const httplib::ContentReader& reader) {
    std::string body;
    size_t size = 0;
    const bool complete = reader([&](const char* bytes, size_t count) {
        size += count;
        if (size <= LARGEST_BODY) body.append(bytes, count);
        return size < 16 * LARGEST_BODY;
    });
    if (size > LARGEST_BODY) throw Refusal{413, "its body is over " + size_text({LARGEST_BODY})};
    if (!complete) throw Refusal{400, "its body was cut short"};
    return body;
}

struct Receiver {
    const fs::path& kit;
    const ListenEvents& events;
    const Context& context;
    std::mutex mutex;
    std::map<std::string, int64_t> received;  // By batch.
    std::atomic<bool> batch_is_whole = false, all_stored = true;

    std::string store(const std::string& body) {
        Payload payload;
        try {
            payload = parse_payload(body);
        } catch (const Error& error) {
            throw Refusal{400, error.what()};
        }
        const std::lock_guard lock(mutex);
        if (++received[payload.batch] >= payload.batch_size) batch_is_whole = true;
        try {
            const Imported imported = import_problem(kit, payload);
            events.imported(imported);
            return imported.id;
        } catch (const std::runtime_error& error) {
            all_stored = false;
            throw Refusal{500, error.what()};
        }
    }

    void handle(const httplib::Request& request, httplib::Response& response, const httplib::ContentReader& reader) {
        try {
            // The library cannot hand over a form as plain bytes, and a form is refused anyway.
            const std::string body = request.is_multipart_form_data() ? "" : read_body(reader);
            require_extension(request);
            response.set_content(store(body) + '\n', "text/plain");
        } catch (const Refusal& refusal) {
            context.warning("refused a request: " + refusal.cause);
            response.status = refusal.status;
            response.set_content("refused: " + refusal.cause + '\n', "text/plain");
        }
    }
};

int bind_to(httplib::Server& server, int port) {
    // The library's default, SO_REUSEPORT, would let two listeners share the port without a word.
    server.set_socket_options([](int socket) {
        const int yes = 1;
        setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    const int bound = port == 0 ? server.bind_to_any_port(LOOPBACK) : server.bind_to_port(LOOPBACK, port) ? port : -1;
    if (bound >= 0) return bound;
    if (errno == EADDRINUSE) fail("port {} is in use; stop the other listener, or pass --port", port);
    fail_system(fmt::format("port {}", port), "listen");
}

}  // namespace

bool judge_serve(const fs::path& kit, int port, bool once, const ListenEvents& events, const Context& context) {
    Receiver receiver{.kit = kit, .events = events, .context = context};
    httplib::Server server;
    // One request a connection, so that the unread body of a refused one is never taken for the next request.
    server.set_keep_alive_max_count(1).set_keep_alive_timeout(1);
    server.Post(".*", [&](const httplib::Request& request, httplib::Response& response,
                          const httplib::ContentReader& reader) { receiver.handle(request, response, reader); });
    events.listening(bind_to(server, port));
    {
        const std::jthread stopper([&](const std::stop_token& token) {
            while (!token.stop_requested() &&
                   !(server.is_running() && (context.stop.stop_requested() || (once && receiver.batch_is_whole)))) {
                std::this_thread::sleep_for(20ms);
            }
            server.stop();  // Requests in progress are still answered.
        });
        server.listen_after_bind();
    }
    throw_if_stopped(context.stop);
    return receiver.all_stored;
}

}  // namespace judge
