package laws

// marker is text that no message holds by chance.
const marker = "zq7secret"

// probes returns values that few rules can read, and that can be recognised in an error,
// and the usual mask.
func probes[T any](samples []T) []T {
	texts := []string{marker, "\xff\x00%{" + marker, "****"}
	if strings, ok := any(samples).([]string); ok && len(strings) > 0 {
		texts = append(texts, strings[0]+marker, marker+strings[0])
	}
	var values []T
	for _, text := range texts {
		var value T
		switch target := any(&value).(type) {
		case *string:
			*target = text
		case *[]string:
			*target = []string{text}
		case *map[string]string:
			*target = map[string]string{"key": text}
		default:
			return nil
		}
		values = append(values, value)
	}
	return values
}
