"""Frozen sets, a whole chain in one move, and a win for blocking the other side."""


def new_game():
    dark = [(row, column) for row in range(8) for column in range(8) if (row + column) % 2]
    return frozenset(dark[:12]), frozenset(dark[-12:])


def pieces(board, light):
    return len(board[light])


def ends(own, enemy, way, square, has_jumped=False):
    for side in (-1, 1):
        near, far = [(square[0] + way * reach, square[1] + side * reach) for reach in (1, 2)]
        if not has_jumped and is_free(own | enemy, near):
            yield near, enemy
        if near in enemy and is_free(own | enemy, far):
            yield far, enemy - {near}
            yield from ends(own, enemy - {near}, way, far, True)


def is_free(taken, square):
    return square not in taken and 0 <= min(square) and max(square) < 8


def move(board, origin, destination):
    light = origin in board[True]
    own, enemy, way = board[light], board[not light], -1 if light else 1
    for end, left in ends(own, enemy, way, origin) if origin in own else ():
        if end == destination:
            own = own - {origin} | {end}
            is_stuck = not any(any(ends(left, own, -way, man)) for man in left)
            code = "Win" if is_stuck else "OK" if left == enemy else "Cap"
            return code, ((left, own) if light else (own, left))
    return "Err", board
