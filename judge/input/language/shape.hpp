// A shape is a rule with a name, such as sorted or tree. This is the interface through which reading, drawing,
// shrinking and inference call the shapes. The shapes themselves are in input/shapes/, above all of those.
#pragma once

#include "input/language/bindings.hpp"

namespace judge {

class Drawer;
class Editor;
class Examples;
class Random;
struct Draft;
struct WordRequest;

using LetterDrawer = std::function<std::string(const WordRequest&)>;

// Returns whether a row that was just drawn may stay.
using RowTest = std::function<bool(const Table& table, size_t row)>;

// A shape belongs to a variable or to a list, and overrides only the functions that it needs.
class Shape {
public:
    virtual ~Shape() = default;

    // ---- For the shape of a variable ----

    virtual std::optional<std::string> fault_in_value(const Variable&, int64_t, std::string_view) const { return {}; }
    virtual bool allows(int64_t) const { return true; }
    // Returns a length near the given one that a string of this shape can have.
    virtual int64_t fitted_length(int64_t length, Range) const { return length; }
    // Draws a string, by changing the result of `usual` or without it.
    virtual std::string draw_letters(const WordRequest& request, Random&, const LetterDrawer& usual) const {
        return usual(request);
    }
    // Returns false if the rows of a grid have to be drawn one by one.
    virtual bool can_draw_whole_grid() const { return true; }

    // ---- For the shape of a list ----

    virtual std::optional<std::string> fault_in_rows(const Table&, const Description&, const Bindings&) const {
        return {};
    }
    // Called before the rows are drawn, for each row, and after the rows. Shapes take turns by `draw_order`.
    virtual void draw_ahead(Drawer&, Draft&) const {}
    virtual RowTest row_test(const Draft&, const Description&) const { return {}; }
    virtual void arrange(Drawer&, Table&) const {}
    virtual size_t draw_order(const List&) const { return 0; }
    // Restores the shape of a table that the shrinker has changed, if there is a simple way.
    virtual void repair(Table&, const Description&) const {}

    // ---- For both ----

    // Runs the shape's own pass of the shrinker. Returns whether the input became smaller.
    virtual bool shrink(Editor&) const { return false; }
};

// A rule that names shapes, such as "sorted distinct(a)", while it is added to a description.
struct ShapeRule {
    Description& description;
    const syntax::Rule& written;
    std::vector<int> variables;
    std::vector<Rule>& needs;

    bool says(std::string_view name) const { return contains(written.words, name); }
    // Returns whether the values of a row count together, as in distinct(x,y).
    bool is_on_tuples() const {
        return says("distinct") && variables.size() > 1 && !description.variables[variables[0]].is_array;
    }

    [[noreturn]] void fail(const std::string& cause) const { description.fail_at(written.place, cause); }
    // Fails unless `holds`, with a message that the variable has to be `what`.
    void require(bool holds, int id, const std::string& what) const;

    // Adds a rule that does not replace the default bounds.
    void need(const Polynomial& excess, Rule::Kind kind = Rule::at_most) const;
    // Makes `id` an index of `count` things. It counts from 0 if a rule says 0 <= `first`, and else from 1.
    void need_index(int id, const Polynomial& count, int first) const;

    // Adds the shape to the repeat that has all these columns. For a single column, that is every list that has it.
    void add_to_lists(const std::vector<int>& columns, const std::shared_ptr<const Shape>& shape) const;
};

// One shape of input/shapes/.
struct ShapeType {
    Words names;
    void (*add)(const ShapeRule& rule);
    // Proposes the shape for a field of the examples, alone or with its neighbours.
    void (*propose)(Examples& examples, size_t field);
};

// Defined in shapes/shapes.cpp. This is the only call from a lower folder into a higher one.
const std::vector<ShapeType>& shape_types();

}  // namespace judge
