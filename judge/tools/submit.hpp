// Gives a bundle to the user's own command, or else to the clipboard.
#pragma once

#include "core/settings/settings.hpp"

namespace judge {

struct Submitted {
    enum Way { to_command, to_clipboard, not_at_all } way = not_at_all;
    std::string program;  // The one that took it.
    Path file;            // Holds the bundle's text, and is not removed.
};

// Throws an Error if the command cannot be found, or lacks the URL that it needs.
void require_usable(const SubmitSettings& submitting);

// Throws an Error if the user's command fails.
Submitted submit(const std::string& bundle, const Path& source, const SubmitSettings& submitting,
                 const Context& context);

// ---- The system's clipboard, through the tools of Wayland, X11, macOS, and Windows or WSL ----

// Returns the name of the program that took the text, or an empty text if none did.
std::string copy_to_clipboard(const std::string& text, const Context& context);

// Throws an Error if no clipboard can be reached.
File read_clipboard(const Context& context);

}  // namespace judge
