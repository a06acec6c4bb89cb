package obj

import (
	"bytes"
	"errors"
	"math"
	"strconv"
)

var (
	wholeTens = [...]uint64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8}

	// tens holds the powers of ten that a float64 holds exactly.
	tens = [...]float64{
		1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11,
		1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
	}
)

// scanDecimal reads digits with or without a point from padded text. It returns -1 for where they end if there are
// none, or more than a uint64 surely holds.
func scanDecimal(b []byte, i int) (value float64, end int) {
	mantissa, point := scanDigits(b, i, 0)
	end, decimals := point, 0
	if b[point] == '.' {
		mantissa, end = scanDigits(b, point+1, mantissa)
		decimals = end - point - 1
	}
	if count := point - i + decimals; count == 0 || count > 19 {
		return 0, -1
	}
	return float64(mantissa) / tens[decimals], end
}

// scanDigits appends the digits at b[i] to value.
func scanDigits(b []byte, i int, value uint64) (uint64, int) {
	for {
		word := load(b, i)
		w := widthOf(word)
		value = value*wholeTens[w.count] + w.value(word)
		if i += w.count; w.count < 8 {
			return value, i
		}
	}
}

// scanExponent scales value by the exponent at b[i]. It returns -1 for where that ends if it is large or malformed.
func scanExponent(b []byte, i int, value float64) (scaled float64, end int) {
	negative := b[i] == '-'
	if negative || b[i] == '+' {
		i++
	}
	exponent, end := scanDigits(b, i, 0)
	switch {
	case end == i || end > i+3 || exponent >= uint64(len(tens)):
		return 0, -1
	case negative:
		return value / tens[exponent], end
	case value*tens[exponent] > math.MaxFloat32:
		return 0, -1
	}
	return value * tens[exponent], end
}

func withSign(value float64, sign uint32) float32 {
	return math.Float32frombits(math.Float32bits(float32(value)) | sign)
}

// These errors read well after the text that they are about.
var (
	errNotNumber = errors.New("is not a number")
	errNotFinite = errors.New("is not a finite number")
	errTooLarge  = errors.New("is too large for a 32-bit float")
)

// parseNumber reads a decimal number with a point or a comma.
func parseNumber(field []byte) (float32, error) {
	if len(bytes.Trim(field, "0123456789+-.,eE")) > 0 || bytes.ContainsAny(field, "_xX") {
		if isNotFinite(field) {
			return 0, errNotFinite
		}
		return 0, errNotNumber
	}
	if bytes.IndexByte(field, ',') >= 0 {
		field = bytes.Replace(field, []byte{','}, []byte{'.'}, 1)
	}
	value, err := strconv.ParseFloat(string(field), 32)
	switch {
	case errors.Is(err, strconv.ErrRange):
		return 0, errTooLarge
	case err != nil:
		return 0, errNotNumber
	}
	return float32(value), nil
}

// isNotFinite knows how C libraries, old and new, print infinity and NaN.
func isNotFinite(field []byte) bool {
	field = bytes.ToLower(bytes.TrimLeft(field, "+-"))
	for _, start := range []string{"nan", "inf", "1.#", "1,#"} {
		if bytes.HasPrefix(field, []byte(start)) {
			return true
		}
	}
	return false
}
