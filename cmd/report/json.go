package report

import (
	"bufio"
	"encoding/json/jsontext"
	"fmt"
	"strconv"
	"strings"

	"github.com/queuetop/queuetop/model"
	"github.com/queuetop/queuetop/model/column"
)

// writeJSON puts each row on a line of its own. The writer keeps any error until it is flushed.
func (r Report[R]) writeJSON(out *bufio.Writer) {
	if r.Single && len(r.Rows) == 1 {
		_, _ = out.Write(append(r.appendRow(nil, r.Rows[0]), '\n'))
		return
	}
	line := []byte("[")
	for i, row := range r.Rows {
		line = r.appendRow(append(appendComma(line, i), '\n'), row)
		_, _ = out.Write(line)
		line = line[:0]
	}
	if len(r.Rows) > 0 {
		line = append(line, '\n')
	}
	_, _ = out.Write(append(line, "]\n"...))
}

func (r Report[R]) appendRow(to []byte, row R) []byte {
	to = append(to, '{')
	for i := range r.Columns {
		c := &r.Columns[i]
		to = appendValue(appendKey(to, i, c.Key), c.Value(row), c.Resource != "")
	}
	return append(to, '}')
}

func appendComma(to []byte, place int) []byte {
	if place > 0 {
		return append(to, ',')
	}
	return to
}

func appendKey(to []byte, place int, key string) []byte {
	return append(appendString(appendComma(to, place), key), ':')
}

func appendValue(to []byte, value column.Value, oneType bool) []byte {
	switch {
	case !value.Known:
		return append(to, "null"...)
	case value.Kind == column.Text:
		return appendString(to, value.Text)
	case value.Kind == column.Flag:
		return strconv.AppendBool(to, value.Number != 0)
	case value.Kind == column.Time:
		return append(appendTime(append(to, '"'), value.Time), '"')
	case value.Kind == column.List:
		return appendItems(to, value.Items)
	case value.Kind.PerResource() && !oneType:
		return appendResources(to, value)
	}
	to, limited := appendNumber(to, value)
	if !limited {
		return appendString(to, unlimited)
	}
	return to
}

// appendResources always gives an amount's memory, so that scripts find a zero where there is none.
func appendResources(to []byte, value column.Value) []byte {
	to = append(to, '{')
	place := 0
	member := func(resource model.Resource) {
		value.Shown = resource
		to, _ = appendNumber(appendKey(to, place, string(resource)), value)
		place++
	}
	if _, named := value.Resources.Lookup(model.Memory); !named && value.Kind == column.Amount {
		member(model.Memory)
	}
	for resource := range value.Resources.All() {
		member(resource)
	}
	return append(to, '}')
}

func appendItems(to []byte, items []column.Item) []byte {
	to = append(to, '[')
	for i, item := range items {
		if to = appendComma(to, i); item.Fields == nil {
			to = appendString(to, item.Text)
			continue
		}
		to = append(to, '{')
		for j, field := range item.Fields {
			to = appendValue(appendKey(to, j, field.Key), field.Value, false)
		}
		to = append(to, '}')
	}
	return append(to, ']')
}

// appendString also escapes what JSON allows bare but a terminal would act on.
func appendString(to []byte, text string) []byte {
	start := len(to)
	// The only error is invalid UTF-8, which comes back replaced.
	to, _ = jsontext.AppendQuote(to, text)
	if !strings.ContainsFunc(text, model.Unsafe) {
		return to
	}
	quoted := string(to[start:])
	to = to[:start]
	for _, r := range quoted {
		if model.Unsafe(r) {
			to = fmt.Appendf(to, `\u%04x`, r)
		} else {
			to = append(to, string(r)...)
		}
	}
	return to
}
