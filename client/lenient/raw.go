package lenient

import (
	"bytes"
	"encoding/json/jsontext"
)

// Glance finds, in text that Raw returned, the first member at any depth with the given quoted key,
// and returns its string or literal. It is several times quicker than reading each field, for long
// lists of which little is wanted.
func Glance(raw []byte, quotedKey string) []byte {
	for {
		// Quotes are too common in JSON for a search to start with one.
		at := bytes.Index(raw, []byte(quotedKey[1:]))
		if at < 1 {
			return nil
		}
		opened := raw[at-1] == '"' && (at < 2 || raw[at-2] != '\\')
		raw = skipSpace(raw[at+len(quotedKey)-1:])
		if opened && len(raw) > 0 && raw[0] == ':' {
			return leadingScalar(skipSpace(raw[1:]))
		}
	}
}

func skipSpace(text []byte) []byte {
	for len(text) > 0 && text[0] <= ' ' {
		text = text[1:]
	}
	return text
}

func leadingScalar(text []byte) []byte {
	quoted := text[0] == '"'
	for i := 1; i < len(text); i++ {
		switch b := text[i]; {
		case quoted && b == '\\':
			i++
		case quoted && b == '"':
			return unquote(text[:i+1])
		case !quoted && (b == ',' || b == '}' || b <= ' '):
			if text[0] == '{' || text[0] == '[' || text[0] == 'n' {
				return nil
			}
			return text[:i]
		}
	}
	return nil
}

// Reread returns a decoder over text that Raw returned. It is valid until the next read or Reread.
func (d *Decoder) Reread(raw []byte) *Decoder {
	if d.inner == nil {
		d.inner = &Decoder{json: new(jsontext.Decoder), names: d.names, mended: true}
	}
	d.inner.err = nil
	d.inner.json.Reset(bytes.NewBuffer(raw), d.json.Options())
	return d.inner
}
