# shellcheck shell=bash disable=SC2154 # peers.sh sets the inputs and `value`
# The fit, beside the same job as a NumPy script.

# The script needs boxes and a session file, so its time is that on the usual session.
folder_row() {
    local figure=$SHARED/sessions/lifelike/light-long
    [[ -d $figure ]] || return 0
    mkdir bare
    cp -r "$figure"/default/{face,hair}.png "$figure/studio-face" bare
    wall "$RIGCAL" fit bare --lut "$lut" --rendered-with shipped
    row 'fit, a bare folder of two screenshots' ms refit_numpy.py "$numpy_ms" 1 2
}

bench_fit() {
    time_numpy
    wall "$RIGCAL" fit "$session"
    local fit_ms=$value
    row 'fit' ms refit_numpy.py "$numpy_ms" 3 5
    wall "$RIGCAL" fit "$session" --mesh "$mesh"
    row 'fit --mesh' ms refit_numpy.py "$numpy_ms" 0.5 null
    wall "$RIGCAL" fit "$session" --mesh head
    row 'fit --mesh head' ms refit_numpy.py "$numpy_ms" 0.5 null
    wall "$RIGCAL" fit "$session" --report report.html
    row "fit --report ($(($(wc -c <report.html) / 1000)) kB; limit 5,000)" ms 'fit alone' "$fit_ms" 0.25 null
    folder_row
}
