// Package lenient streams JSON whose records may be odd. A value of the wrong type costs that value
// alone; only a body that is cut off or is not JSON fails as a whole.
package lenient

import (
	"bytes"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"io"
	"iter"
)

// MaxDepth bounds nesting. A queue tree takes three levels for each of its own.
const MaxDepth = 400

// ErrMalformed marks a body that is not the JSON document it should be.
var ErrMalformed = errors.New("not valid JSON")

// ErrTooDeep marks a body nested beyond MaxDepth.
var ErrTooDeep = fmt.Errorf("nested more than %d levels deep", MaxDepth)

// Decoder reads one document. Each method consumes exactly one value, whatever its type. After an
// error they all return unknown values at once.
type Decoder struct {
	json   *jsontext.Decoder
	source io.Reader
	err    error
	reads  int // tells whether a loop's body consumed its value
	mended bool
	names  map[string]string
	inner  *Decoder // for Reread
}

// Decode hands the document's top value to read, and fails unless the whole body was sound.
func Decode(body io.Reader, read func(*Decoder)) error {
	d := &Decoder{names: map[string]string{}}
	d.start(body)
	read(d)
	if d.reads == 0 {
		d.Skip()
	}
	if d.err != nil {
		return d.err
	}
	switch _, err := d.json.ReadToken(); {
	case err == nil:
		return fmt.Errorf("%w: text follows the document", ErrMalformed)
	case !errors.Is(err, io.EOF):
		d.fail(err)
	}
	return d.err
}

func (d *Decoder) start(body io.Reader) {
	d.source = body
	d.json = jsontext.NewDecoder(d.source, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

func (d *Decoder) fail(err error) {
	_, syntax := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		d.err = io.ErrUnexpectedEOF
	case syntax:
		d.err = fmt.Errorf("%w: %w", ErrMalformed, err)
	default:
		d.err = err
	}
}

// Kind peeks at the next value: one of `{["0tfn`, or 0 after an error.
func (d *Decoder) Kind() jsontext.Kind {
	for d.err == nil {
		if kind := d.json.PeekKind(); kind != 0 {
			return kind
		}
		_, err := d.json.ReadToken()
		d.recover(err)
	}
	return 0
}

// Raw returns the next value's text, which is valid until the next read.
func (d *Decoder) Raw() []byte {
	d.reads++
	for d.err == nil {
		value, err := d.json.ReadValue()
		if err == nil {
			return value
		}
		d.recover(err)
	}
	return nil
}

// Skip discards the next value.
func (d *Decoder) Skip() { d.Raw() }

// Null consumes the next value only if it is null.
func (d *Decoder) Null() bool {
	if d.Kind() != 'n' {
		return false
	}
	d.Skip()
	return true
}

func (d *Decoder) delimiter() {
	d.reads++
	if d.err != nil {
		return
	}
	if _, err := d.json.ReadToken(); err != nil {
		d.fail(err)
	} else if d.json.StackDepth() > MaxDepth {
		d.err = ErrTooDeep
	}
}

// Fields yields each key of an object, and none for another type. The loop's body may read the value
// or leave it, and must not break. The key is valid until the value is read.
func (d *Decoder) Fields() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		if d.Kind() != '{' {
			d.Skip()
			return
		}
		d.delimiter()
		for d.Kind() == '"' {
			key := unquote(d.Raw())
			before := d.reads
			if d.err != nil || !yield(key) {
				return
			}
			if d.reads == before {
				d.Skip()
			}
		}
		d.delimiter()
	}
}

// Items runs once for each element of a list, under the same rules as Fields. Some servers write a
// list of one as the bare element, and an empty one as null.
func (d *Decoder) Items() func(yield func() bool) {
	return func(yield func() bool) {
		element := func() bool {
			before := d.reads
			more := yield()
			if d.reads == before {
				d.Skip()
			}
			return more
		}
		if d.Kind() != '[' {
			if !d.Null() && d.err == nil {
				element()
			}
			return
		}
		d.delimiter()
		for kind := d.Kind(); kind != ']' && kind != 0; kind = d.Kind() {
			if !element() {
				return
			}
		}
		d.delimiter()
	}
}

// Member calls read for one key of an object, and reports whether the key was there.
func (d *Decoder) Member(name string, read func()) (found bool) {
	for key := range d.Fields() {
		if string(key) == name {
			found = true
			read()
		}
	}
	return found
}

// Objects is Items without the elements that are not objects, and so cannot be records.
func (d *Decoder) Objects() func(yield func() bool) {
	return func(yield func() bool) {
		for range d.Items() {
			if d.Kind() == '{' && !yield() {
				return
			}
		}
	}
}

func unquote(quoted []byte) []byte {
	if len(quoted) < 2 {
		return nil
	}
	if bytes.IndexByte(quoted, '\\') < 0 {
		return quoted[1 : len(quoted)-1]
	}
	// The only error left is invalid UTF-8, which comes back replaced.
	text, _ := jsontext.AppendUnquote(nil, quoted)
	return text
}
