package report

import (
	"bufio"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/queuetop/queuetop/model/column"
)

// widestPadding keeps one long text from pushing every other row's later columns off the screen.
const widestPadding = 60

type printedColumn struct {
	cells []string // the title first
	right bool
}

// paddings gives the blanks that line up each cell.
func (c printedColumn) paddings() []int {
	widths, widest := make([]int, len(c.cells)), 0
	for i, cell := range c.cells {
		if widths[i] = ansi.StringWidth(cell); widths[i] <= widestPadding {
			widest = max(widest, widths[i])
		}
	}
	for i, width := range widths {
		widths[i] = max(widest-width, 0)
	}
	return widths
}

func (r Report[R]) writeTable(out *bufio.Writer) {
	var printed []printedColumn
	for _, c := range r.Columns {
		cells := make([]string, 1, 1+len(r.Rows))
		cells[0] = c.Title
		for _, row := range r.Rows {
			cells = append(cells, c.Human(row))
		}
		known := slices.ContainsFunc(cells[1:], func(cell string) bool { return cell != column.Unknown })
		if known || !r.Tidy || len(r.Rows) == 0 {
			printed = append(printed, printedColumn{cells, c.Kind.Numeric()})
		}
	}
	writeAligned(out, printed)
}

func (r Report[R]) writeFields(out *bufio.Writer) {
	var titles, cells []string
	for _, row := range r.Rows {
		for _, c := range r.Columns {
			titles, cells = append(titles, c.Title), append(cells, c.Human(row))
		}
	}
	writeAligned(out, []printedColumn{{cells: titles}, {cells: cells}})
}

// writeAligned leaves any error in the writer, which reports it when flushed.
func writeAligned(out *bufio.Writer, columns []printedColumn) {
	if len(columns) == 0 {
		return
	}
	last, paddings := len(columns)-1, make([][]int, len(columns))
	for i, c := range columns {
		// Nothing follows the last text, which can be pages of diagnostics, so it need not be measured.
		if i < last || c.right {
			paddings[i] = c.paddings()
		}
	}
	for line := range columns[0].cells {
		for i, c := range columns {
			before, after := "", "\n"
			if i < last {
				after = "  "
			}
			if c.right {
				before = strings.Repeat(" ", paddings[i][line])
			} else if i < last {
				after += strings.Repeat(" ", paddings[i][line])
			}
			for _, part := range [...]string{before, c.cells[line], after} {
				_, _ = out.WriteString(part)
			}
		}
	}
}
