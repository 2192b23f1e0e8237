#include "statement/statement.hpp"

#include <utf8.h>

#include "statement/clean.hpp"
#include "statement/phrases.hpp"
#include "statement/rules.hpp"

namespace judge {
namespace {

using namespace statement;

std::string readable_part(std::string_view text, Words& warnings) {
    if (std::ssize(text) > LONGEST_PAGE.count) {
        text = text.substr(0, text.rfind('\n', LONGEST_PAGE.count - 1) + 1);
        warnings.push_back(fmt::format("only its first {} were read, which is the most for a page", size_text(LONGEST_PAGE)));
    }
    if (!utf8::is_valid(text)) warnings.emplace_back("it is not UTF-8, so only its ASCII was read; save it as UTF-8");
    if (contains(text, "</div>")) warnings.emplace_back("it is HTML; open it in a browser, and copy its text");
    return utf8::replace_invalid(text);
}

// The first phrase for each setting counts. A limit may stand on the line after its name.
void read_settings(const std::string& text, Statement& statement) {
    statement::Tokens tokens;
    for (const Sentence& sentence : sentences_of(text)) append(tokens, sentence.tokens);
    for (const Match& match : matches_in("settings", tokens)) {
        const auto numbers = match.slot("d");
        const std::string meaning = replaced(match.meaning, "{d}", numbers.empty() ? "" : numbers.back().text);
        const std::string key = meaning.substr(0, meaning.find('=')), value = meaning.substr(key.size() + 1);
        const auto is_alike = [&](auto& setting) { return setting.first.ends_with(key.substr(key.size() > 9 ? key.size() - 9 : 0)); };
        if (key == "warning" && !contains(statement.warnings, value)) statement.warnings.push_back(value);
        if (key != "warning" && std::ranges::none_of(statement.settings, is_alike)) statement.settings.emplace_back(key, value);
    }
}

// Moves each answer out of the input that it was copied with.
void part_samples(Statement& statement, const std::optional<Arrangement>& arrangement) {
    for (size_t i = 0; i < statement.samples.size() && arrangement && arrangement->guesses.empty(); ++i) {
        Sample& sample = statement.samples[i];
        if (!std::exchange(sample.is_joined, false)) continue;
        size_t lines = 0;
        const std::string both = std::exchange(sample.input, "");
        for (const std::string_view line : split(both, '\n')) {
            if (!trimmed(line).empty()) (lines++ < arrangement->lines_read[i] ? sample.input : sample.answer) += std::string(line) + '\n';
        }
    }
    if (std::erase_if(statement.samples, [](const Sample& sample) { return sample.is_joined; }) > 0)
        statement.warnings.emplace_back("nothing shows where its samples' answers start; save them with `judge add`");
}

}  // namespace

Statement read_statement(std::string_view text, const Words& inputs, const std::stop_token& stop) {
    Statement statement;
    const Page page = page_of(readable_part(text, statement.warnings));
    statement.samples = page.samples;
    append(statement.warnings, page.warnings);
    if (page.samples.empty() && inputs.empty()) statement.warnings.emplace_back("it has no samples");
    read_settings(plain_text(page.legend + page.input + page.output + page.notes), statement);

    // Cleaned as one, since a formula that is repeated in one part shows that all are.
    const std::string plain = plain_text(joined({page.input, page.constraints, page.legend + page.notes}, "\n\x01\n")) + '\n';
    const std::vector<std::string_view> parts = split(plain, '\x01');
    Prose prose{.input = sentences_of(std::string(parts[0]) + std::string(parts[1])), .legend = sentences_of(parts[2])};
    const auto first_constraint = prose.input.begin() + std::ssize(sentences_of(parts[0]));
    prose.constraints = {first_constraint, prose.input.end()};
    prose.input.erase(first_constraint, prose.input.end());
    Words powers;
    const bool has_powers = contains(parts[0], "^") || contains(parts[1], "^") || contains(page.input + page.constraints, "\\le");
    for (Sentences* sentences : {&prose.input, &prose.constraints}) append(powers, raise_lost_powers(*sentences, has_powers));

    std::vector<Sample> examples = page.samples;
    for (const std::string& input : page.samples.empty() ? inputs : Words{}) examples.push_back({input});
    const std::optional<Arrangement> arrangement =
        prose.input.empty() ? std::nullopt : arrange(outline_of(prose.input, prose.legend), examples, stop);
    part_samples(statement, arrangement);
    if (prose.input.empty()) statement.warnings.emplace_back("it has no input section, under a heading such as \"Input\"");
    if (arrangement) {
        Words samples = page.samples.empty() ? inputs : Words{};
        for (const Sample& sample : statement.samples) samples.push_back(sample.input);
        Proposal proposal(*arrangement, samples);
        statement.doubts.guesses = arrangement->guesses;
        if (!powers.empty()) statement.doubts.guesses.push_back("the page lost its superscripts: read " + joined(powers, ", "));
        statement.doubts.unread = read_rules(prose, proposal, statement.doubts.guesses);
        statement.description = proposal.finish(statement.doubts.guesses);
        if (!proposal.holds()) statement.description.clear();
    }
    if (statement.description.empty() && !prose.input.empty()) statement.warnings.emplace_back("its input section could not be read so that the samples fit");
    return statement;
}

}  // namespace judge
