//=====
module t;
endmodule
