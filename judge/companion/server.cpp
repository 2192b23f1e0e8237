#include "companion/server.hpp"

#include <list>
#include <map>

#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/buffer_body.hpp>
#include <boost/beast/http/read.hpp>

#include "support/os.hpp"

namespace judge {
namespace {

using namespace std::chrono_literals;
namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;

constexpr Bytes LARGEST_BODY = 64 * MB;
constexpr size_t MOST_CONNECTIONS = 64;
constexpr auto LONGEST_SILENCE = 10s;

struct Refusal {
    http::status status;
    std::string cause;
};

// One request and its answer. It never waits, so one thread can serve them all.
class Connection {
public:
    explicit Connection(tcp::socket socket) : socket_(std::move(socket)) {
        socket_.non_blocking(true);
        parser_.body_limit((16 * LARGEST_BODY).count);
        buffer_.reserve(sizeof(Chunk));
    }

    // Reads what has come, and returns whether that was the last of it. An oversized body is read to its end and
    // dropped, or the sender would see a broken connection instead of the reason.
    bool has_all() {
        for (Chunk chunk; !parser_.is_done(); heard_ = std::chrono::steady_clock::now()) {
            parser_.get().body() = {.data = chunk.data(), .size = chunk.size()};
            http::read_some(socket_, buffer_, parser_, error_);
            const size_t count = chunk.size() - parser_.get().body().size;
            size_.count += static_cast<int64_t>(count);
            if (size_ <= LARGEST_BODY) body_.append(chunk.data(), count);
            if (error_ == asio::error::would_block) return std::chrono::steady_clock::now() > heard_ + LONGEST_SILENCE;
            if (error_ && error_ != http::error::need_buffer) return true;
        }
        return true;
    }

    bool said_anything() const { return parser_.got_some(); }

    // Any web page can post to localhost. A browser then names the page in Origin, and sends no JSON without asking.
    const std::string& body_from_extension() const {
        using enum http::status;
        if (size_ > LARGEST_BODY || error_ == http::error::body_limit)
            throw Refusal{payload_too_large, "its body is over " + size_text(LARGEST_BODY)};
        if (!parser_.is_done()) throw Refusal{bad_request, "it was cut short, or is not HTTP"};
        if (parser_.get().method() != http::verb::post) throw Refusal{not_found, "it is not a POST"};
        const std::string origin = header("Origin"), type = header("Content-Type");
        if (origin.starts_with("http:") || origin.starts_with("https:") || origin == "null")
            throw Refusal{forbidden, "it came from a web page: " + origin};
        if (trimmed(std::string_view(type).substr(0, type.find(';'))) != "application/json")
            throw Refusal{unsupported_media_type, "its Content-Type must be application/json"};
        return body_;
    }

    void answer(http::status status, const std::string& line) {
        const std::string text = fmt::format(
            "HTTP/1.1 {} {}\r\nContent-Type: text/plain\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{}\n",
            static_cast<int>(status), std::string(http::obsolete_reason(status)), line.size() + 1, line);
        socket_.send(asio::buffer(text), 0, error_);
    }

private:
    std::string header(const char* name) const { return lowered(std::string(parser_.get()[name])); }

    tcp::socket socket_;
    boost::beast::flat_buffer buffer_;
    http::request_parser<http::buffer_body> parser_;
    boost::system::error_code error_;
    std::string body_;
    Bytes size_;
    std::chrono::steady_clock::time_point heard_ = std::chrono::steady_clock::now();
};

struct Receiver {
    const Path& kit;
    const ListenEvents& events;
    const Context& context;
    std::map<std::string, int64_t> received;  // By batch.
    bool batch_is_whole = false, all_stored = true;

    std::string store(const std::string& body) {
        Payload payload;
        try {
            payload = parse_payload(body);
        } catch (const Error& error) {
            throw Refusal{http::status::bad_request, error.what()};
        }
        if (++received[payload.batch] >= payload.batch_size) batch_is_whole = true;
        try {
            const Imported imported = import_problem(kit, payload);
            events.imported(imported);
            return imported.id;
        } catch (const std::runtime_error& error) {
            all_stored = false;
            throw Refusal{http::status::internal_server_error, error.what()};
        }
    }

    // Returns whether it is done with the connection.
    bool serve(Connection& connection) try {
        if (!connection.has_all()) return false;
        if (connection.said_anything()) connection.answer(http::status::ok, store(connection.body_from_extension()));
        return true;
    } catch (const Refusal& refusal) {
        context.warning("refused a request: " + refusal.cause);
        connection.answer(refusal.status, "refused: " + refusal.cause);
        return true;
    }
};

tcp::acceptor open_port(asio::io_context& network, int port) try {
    tcp::acceptor door(network, {asio::ip::address_v4::loopback(), static_cast<uint16_t>(port)},
                       os::customs().reusing_a_port_is_safe);
    door.non_blocking(true);
    return door;
} catch (const boost::system::system_error& error) {
    if (error.code() == asio::error::address_in_use)
        fail("port {} is in use; stop the other listener, or pass --port", port);
    fail("port {}: cannot listen: {}", port, error.code().message());
}

}  // namespace

bool listen_for_problems(const Path& kit, int port, bool once, const ListenEvents& events, const Context& context) {
    asio::io_context network;
    tcp::acceptor door = open_port(network, port);
    events.listening(door.local_endpoint().port());
    Receiver receiver{.kit = kit, .events = events, .context = context};
    std::list<Connection> connections;
    while (!(once && receiver.batch_is_whole) && sleep_for(connections.empty() ? 20ms : 1ms, context.stop)) {
        for (boost::system::error_code none_waits; !none_waits && connections.size() < MOST_CONNECTIONS;) {
            if (tcp::socket socket = door.accept(none_waits); !none_waits) connections.emplace_back(std::move(socket));
        }
        for (auto at = connections.begin(); at != connections.end();)
            at = receiver.serve(*at) ? connections.erase(at) : std::next(at);
    }
    throw_if_stopped(context.stop);
    return receiver.all_stored;
}

}  // namespace judge
