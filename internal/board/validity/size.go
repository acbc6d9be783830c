package validity

import "unsafe"

// Size is about how many bytes the analysis holds.
func (a *Analysis) Size() int {
	const idSize = 16
	size := sizeOf(a.Correlations) + sizeOf(a.Orders) + sizeOf(a.Agreements) + sizeOf(a.Errors) + sizeOf(a.Distances) + sizeOf(a.OneSided)
	for _, order := range a.Orders {
		size += sizeOf(order.Places) + idSize*len(order.Places)
	}
	for _, errors := range a.Errors {
		size += sizeOf(errors.ByCountry)
		for _, values := range errors.ByCountry {
			size += sizeOf(values)
		}
	}
	for _, distance := range a.Distances {
		size += sizeOf(distance.Points)
	}
	for _, found := range a.OneSided {
		size += len(found.Judge) + len(found.Question)
	}
	return size
}

func sizeOf[T any](items []T) int {
	var item T
	return cap(items) * int(unsafe.Sizeof(item))
}
