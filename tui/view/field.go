package view

import (
	"slices"

	"github.com/queuetop/queuetop/model/column"
	"github.com/queuetop/queuetop/tui/theme"
	"github.com/queuetop/queuetop/tui/widget"
)

// field places a declared column on a screen. The column gives the title and the value.
type field[R any] struct {
	key     string
	need    widget.Need
	min     int // see widget.Column
	legible int
	clip    widget.Clip
	snaps   bool
	tone    func(R, column.Value) theme.Tone
	// sparse hides the column when it is zero or unlimited in every row, not only when it is unknown.
	sparse bool
	// blank leaves out the dash of a text that is normally absent.
	blank bool

	title string              // replaces the column's
	short string              // replaces a title that does not fit
	cell  func(R) widget.Line // replaces the column's text
	right bool                // aligns cell
	// bar draws the column's percentage as a bar, from min to max cells wide.
	bar func(R, column.Value) widget.Bar
	// paint draws any other picture, as wide.
	paint func(row R, width int) widget.Line
	max   int
}

// drawn is true for a picture, which has no value of its own to sort by.
func (f field[R]) drawn() bool { return f.bar != nil || f.paint != nil }

// shownField is a field with its column.
type shownField[R any] struct {
	field[R]
	column column.Column[R]
}

// resolve finds the fields' columns, and leaves out those with no value in any row.
func resolve[R any](scene Scene, table column.Table[R], fields []field[R], rows []R) []shownField[R] {
	var shown []shownField[R]
	var empty []int
	for _, f := range fields {
		if declared, err := table.Find(f.key, scene.Index.Info.ResourceTypes); err == nil {
			shown, empty = append(shown, shownField[R]{f, declared}), append(empty, len(shown))
		}
	}
	// One pass, since fetching a row from memory costs more than reading its cells.
	for _, row := range rows {
		if len(empty) == 0 {
			break
		}
		empty = slices.DeleteFunc(empty, func(place int) bool { return shown[place].hasValue(shown[place].column.Value(row)) })
	}
	for _, place := range slices.Backward(empty) {
		shown = slices.Delete(shown, place, place+1)
	}
	return shown
}

func (f field[R]) hasValue(value column.Value) bool {
	return value.Known && (!f.sparse || value.Resources.IsLowerBound() || !isNothing(value))
}

// isNothing is true for a figure that is zero, and for a limit that limits nothing.
func isNothing(value column.Value) bool {
	if value.Kind == column.Limit {
		_, limited := value.Figure()
		return !limited
	}
	return (value.Kind.Numeric() || value.Kind == column.Flag) && value.Magnitude() == 0
}

func (f shownField[R]) heading() string {
	if f.title != "" || f.drawn() {
		return f.title
	}
	return f.column.Title
}

func (f shownField[R]) widget(t *theme.Theme) widget.Column[R] {
	drawn := widget.Column[R]{Title: f.heading(), Short: f.short, Need: f.need, Min: f.min, Legible: f.legible, Max: f.max, Clip: f.clip, Snaps: f.snaps}
	switch {
	case f.bar != nil:
		drawn.Paint = func(row R, width int) widget.Line { return f.bar(row, f.column.Value(row)).Draw(t, width) }
	case f.paint != nil:
		drawn.Paint = f.paint
	case f.cell != nil:
		drawn.Cell, drawn.Right = f.cell, f.right
	default:
		drawn.Cell, drawn.Right = f.text, f.column.Kind.Numeric()
	}
	return drawn
}

func (f shownField[R]) text(row R) widget.Line {
	value, tone := f.column.Value(row), theme.Plain
	switch {
	case !value.Known && f.blank:
		return nil
	case !value.Known || isNothing(value) && (value.Kind != column.Limit || f.tone == nil):
		tone = theme.Muted
	case f.tone != nil:
		tone = f.tone(row, value)
	}
	return widget.Text(tone, f.column.Human(row))
}

func widgets[R any](t *theme.Theme, fields []shownField[R]) []widget.Column[R] {
	columns := make([]widget.Column[R], len(fields))
	for i, f := range fields {
		columns[i] = f.widget(t)
	}
	return columns
}

// excerpt draws a few rows of another screen's table.
func excerpt[R any](scene Scene, table column.Table[R], fields []field[R], rows []R, width int) []widget.Line {
	return widget.Grid(scene.Theme, widgets(scene.Theme, resolve(scene, table, fields, rows)), rows, width)
}
