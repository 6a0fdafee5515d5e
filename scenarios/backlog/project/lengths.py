METERS_PER_UNIT = {
    "m": 1,
    "km": 1000,
}


def convert_length(value, source_unit, target_unit):
    return value * METERS_PER_UNIT[source_unit] / METERS_PER_UNIT[target_unit]
