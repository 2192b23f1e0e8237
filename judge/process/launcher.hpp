// The judge's end of one launcher process. The other end is in launcher/.
#pragma once

#include "process/runner.hpp"

namespace judge {

class Launcher {
public:
    using Streams = std::array<int, protocol::STREAMS>;

    Launcher();
    Launcher(const Launcher&) = delete;
    Launcher& operator=(const Launcher&) = delete;
    ~Launcher();

    // The program itself, paused before its constructors, as a launcher of its own copies. Null if it cannot be.
    static std::unique_ptr<Launcher> paused(Launch launch);

    int fd() const { return control_.get(); }
    void request(const Launch& launch, const Streams& streams, bool take_over = false) const;
    void stop() const;

    // Waits for the program's end. Nothing if the launcher was killed.
    std::optional<protocol::Reply> reply() const;

private:
    Descriptor control_;
    int pid_ = 0;
};

}  // namespace judge
