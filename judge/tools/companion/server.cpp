// An HTTP server on loopback for the Competitive Companion extension.
#include "tools/companion/companion.hpp"

#define CPPHTTPLIB_LISTEN_BACKLOG 64
#include <httplib.h>

namespace judge {
namespace {

constexpr Bytes LARGEST_BODY = 64 * MB;
constexpr size_t MOST_CONNECTIONS = 64;
constexpr std::chrono::seconds LONGEST_SILENCE = 10s;
constexpr const char* LOOPBACK = "127.0.0.1";

enum Status {
    STORED = 200,
    BAD_REQUEST = 400,
    FORBIDDEN = 403,
    NOT_FOUND = 404,
    TOO_LARGE = 413,
    WRONG_TYPE = 415,
    NOT_STORED = 500
};

struct Refusal {
    Status status;
    std::string cause;
};

// An oversized body is read to its end and dropped, or the sender would see a broken connection instead of the reason.
std::string read_body(const httplib::Request& request, const httplib::ContentReader& reader) {
    std::string body;
    Bytes size;
    const auto take = [&](const char* bytes, size_t count) {
        size.count += static_cast<int64_t>(count);
        if (size <= LARGEST_BODY) body.append(bytes, count);
        return size <= 16 * LARGEST_BODY;
    };
    const auto any_part = [](const auto&) { return true; };
    const bool is_whole = request.is_multipart_form_data() ? reader(any_part, take) : reader(take);
    if (size > LARGEST_BODY) throw Refusal{TOO_LARGE, "its body is over " + size_text(LARGEST_BODY)};
    if (!is_whole) throw Refusal{BAD_REQUEST, "it was cut short, or is not HTTP"};
    return body;
}

// Any web page can post to localhost. A browser then names the page in Origin, and sends no JSON without asking.
void require_extension(const httplib::Request& request) {
    const std::string origin = lowered(request.get_header_value("Origin"));
    if (origin.starts_with("http:") || origin.starts_with("https:") || origin == "null")
        throw Refusal{FORBIDDEN, "it came from a web page: " + origin};
    const std::string type = lowered(request.get_header_value("Content-Type"));
    if (trimmed(std::string_view(type).substr(0, type.find(';'))) != "application/json")
        throw Refusal{WRONG_TYPE, "its Content-Type must be application/json"};
}

// The server's threads share it with the command. They may outlive that, since a silent connection cannot be cut short.
class Listener {
public:
    Listener(ListenEvents events, Context context) : events_(std::move(events)), context_(std::move(context)) {
        server_.new_task_queue = [] { return new httplib::ThreadPool(MOST_CONNECTIONS); };
        server_.set_read_timeout(LONGEST_SILENCE)
            .set_keep_alive_timeout(LONGEST_SILENCE.count())
            .set_keep_alive_max_count(1);
        server_.set_payload_max_length((16 * LARGEST_BODY).count);
        server_.set_socket_options([](auto socket) {  // By default, it would share the port with another listener.
            const int reuse = os::platform().reusing_a_port_is_safe ? 1 : 0;
            setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, reinterpret_cast<const char*>(&reuse), sizeof reuse);
        });
        server_.set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
            if (request.method == "POST") return httplib::Server::HandlerResponse::Unhandled;
            refuse(response, {NOT_FOUND, "it is not a POST"});
            return httplib::Server::HandlerResponse::Handled;
        });
        server_.Post(".{0,200}", [this](const httplib::Request& request, httplib::Response& response,
                                        const httplib::ContentReader& reader) { receive(request, response, reader); });
        server_.set_error_handler([this](const httplib::Request&, httplib::Response& response) {
            if (response.body.empty()) refuse(response, {BAD_REQUEST, "it was cut short, or is not HTTP"});
        });
        server_.set_logger([this](const httplib::Request&, const httplib::Response&) { note_answer(); });
    }

    // Returns the port that it got.
    int bind(int port) {
        errno = 0;
        const int bound = port == 0 ? server_.bind_to_any_port(LOOPBACK, AI_NUMERICHOST) : port;
        if (port == 0 ? bound >= 0 : server_.bind_to_port(LOOPBACK, port, AI_NUMERICHOST)) return bound;
        if (errno == 0 || errno == EADDRINUSE) fail("port {} is in use; stop the other listener, or pass --port", port);
        fail_system(fmt::format("port {}", port), "listen");
    }

    void serve() { server_.listen_after_bind(); }

    // Waits for the token or, with `once`, until a whole batch has been answered. After that, nothing is stored or
    // reported. Returns whether every problem could be stored.
    bool finish(bool once) {
        std::unique_lock lock(mutex_);
        answered_.wait(lock, context_.stop, [&] { return once && batch_is_whole_ && unanswered_.empty(); });
        is_finished_ = true;
        return all_stored_;
    }

private:
    void receive(const httplib::Request& request, httplib::Response& response,
                 const httplib::ContentReader& reader) try {
        const std::string body = read_body(request, reader);
        require_extension(request);
        response.status = STORED;
        response.set_content(store(parse_payload(body)) + '\n', "text/plain");
    } catch (const Refusal& refusal) {
        refuse(response, refusal);
    } catch (const Error& error) {
        refuse(response, {BAD_REQUEST, error.what()});
    }

    // Returns the problem's id.
    std::string store(const Payload& payload) {
        const std::lock_guard lock(mutex_);
        if (is_finished_) throw Refusal{NOT_STORED, "the listener has stopped"};
        unanswered_.insert(std::this_thread::get_id());
        if (++received_[payload.batch] >= payload.batch_size) batch_is_whole_ = true;
        try {
            return events_.received(payload).id;
        } catch (const std::runtime_error& error) {
            all_stored_ = false;
            throw Refusal{NOT_STORED, error.what()};
        }
    }

    void refuse(httplib::Response& response, const Refusal& refusal) {
        const std::lock_guard lock(mutex_);
        if (!is_finished_) context_.warning("refused a request: " + refusal.cause);
        response.status = refusal.status;
        response.set_content("refused: " + refusal.cause + '\n', "text/plain");
    }

    void note_answer() {
        const std::lock_guard lock(mutex_);
        unanswered_.erase(std::this_thread::get_id());
        answered_.notify_all();
    }

    ListenEvents events_;
    Context context_;
    httplib::Server server_;
    std::mutex mutex_;
    std::condition_variable_any answered_;
    std::set<std::thread::id> unanswered_;     // The threads that have stored a problem, and not yet told its sender.
    std::map<std::string, int64_t> received_;  // By batch.
    bool batch_is_whole_ = false, all_stored_ = true, is_finished_ = false;
};

}  // namespace

bool listen_for_problems(int port, bool once, const ListenEvents& events, const Context& context) {
    const auto listener = std::make_shared<Listener>(events, context);
    events.listening(listener->bind(port));
    std::thread([listener] { listener->serve(); }).detach();
    const bool all_stored = listener->finish(once);
    throw_if_stopped(context.stop);
    return all_stored;
}

}  // namespace judge
