// Package lenienttest damages JSON documents one value at a time, for tests of forgiving decoders.
package lenienttest

import (
	"bytes"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"io"
	"slices"
	"testing"
)

// Field is one member of an object, at any depth of a document.
type Field struct {
	// Path holds the keys from the top down to the field's own, without the positions in lists.
	Path []string
	// Pointer is the field's exact place, such as /0/requests/2/resource.
	Pointer string

	document        []byte
	key, value, end int // offsets
}

// Damage is a document with one field spoilt.
type Damage struct {
	Field
	// Value took the place of the field's own. It is empty when the field was removed.
	Value    string
	Document []byte
}

func (d Damage) String() string {
	if d.Value == "" {
		return d.Pointer + " removed"
	}
	return fmt.Sprintf("%s set to %s", d.Pointer, d.Value)
}

// Fields lists every field of a sound document, each after those inside it.
func Fields(tb testing.TB, document []byte) []Field {
	tb.Helper()
	walk := walker{decoder: jsontext.NewDecoder(bytes.NewReader(document), jsontext.AllowDuplicateNames(true)), document: document}
	walk.value(nil)
	if _, err := walk.decoder.ReadToken(); !errors.Is(err, io.EOF) {
		tb.Fatalf("the document to damage is not sound: %v", err)
	}
	return walk.fields
}

type walker struct {
	decoder  *jsontext.Decoder
	document []byte
	fields   []Field
}

// next is the offset of the next token.
func (w *walker) next() int {
	return len(w.document) - len(bytes.TrimLeft(w.document[w.decoder.InputOffset():], ",: \t\r\n"))
}

// value stops at an error, which the decoder then repeats.
func (w *walker) value(path []string) bool {
	token, err := w.decoder.ReadToken()
	if err != nil {
		return false
	}
	switch token.Kind() {
	case '[':
		for w.decoder.PeekKind() != ']' {
			if !w.value(path) {
				return false
			}
		}
	case '{':
		for w.decoder.PeekKind() != '}' {
			if !w.field(path) {
				return false
			}
		}
	default:
		return true
	}
	_, err = w.decoder.ReadToken()
	return err == nil
}

func (w *walker) field(path []string) bool {
	field := Field{document: w.document, key: w.next()}
	key, err := w.decoder.ReadToken()
	if err != nil {
		return false
	}
	field.Path = append(slices.Clone(path), key.String())
	field.Pointer, field.value = string(w.decoder.StackPointer()), w.next()
	if !w.value(field.Path) {
		return false
	}
	field.end = int(w.decoder.InputOffset())
	w.fields = append(w.fields, field)
	return true
}

// Damages lists the ways to spoil the field: missing, null, a bare NaN or INF, and each other type.
func (f Field) Damages() []Damage {
	damages := []Damage{f.Removed()}
	own := jsontext.Value(f.document[f.value:f.end]).Kind()
	for _, value := range []string{`null`, `NaN`, `INF`, `-Infinity`, `"odd"`, `-7.5`, `true`, `["odd"]`, `{"odd":[]}`} {
		if kind := jsontext.Value(value).Kind(); value == `-Infinity` || kind != own && (kind != 't' || own != 'f') {
			damages = append(damages, f.Set(value))
		}
	}
	return damages
}

// Set puts other text in the place of the field's value.
func (f Field) Set(value string) Damage {
	return Damage{f, value, slices.Concat(f.document[:f.value], []byte(value), f.document[f.end:])}
}

// Removed leaves the field out.
func (f Field) Removed() Damage {
	before, after := bytes.TrimSpace(f.document[:f.key]), bytes.TrimSpace(f.document[f.end:])
	after, followed := bytes.CutPrefix(after, []byte(","))
	if !followed {
		before = bytes.TrimSuffix(before, []byte(","))
	}
	return Damage{f, "", slices.Concat(before, after)}
}
